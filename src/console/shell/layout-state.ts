import type { ReactiveController } from 'lit';
import type { WfElement } from '../../elements/base/element.js';

/** Below this width the sidebar is a drawer. */
const PHONE_WIDTH = 720;
const SIDEBAR_WIDTH = 280;
/** The least width that holds the chat and a panel side by side. */
const CHAT_AND_PANEL_WIDTH = 800;

const SIDEBAR_BUTTON = '.header button';

interface LayoutHost extends WfElement {
  /** The open panel's id. */
  panel?: string;
}

/** Tracks whether the sidebar, a panel and the find bar are open, and moves the focus when that changes. */
export class LayoutState implements ReactiveController {
  isFindOpen = false;
  #width = Infinity;
  #isSidebarDocked = true;
  #isDrawerOpen = false;
  /** What had the focus when the panel opened. */
  #panelOpener?: HTMLElement;
  readonly #resizeObserver = new ResizeObserver(() => this.#measure());

  constructor(private readonly host: LayoutHost) {
    host.addController(this);
  }

  get isPhone(): boolean {
    return this.#width < PHONE_WIDTH;
  }

  get isSidebarOpen(): boolean {
    return this.isPhone ? this.#isDrawerOpen : this.#isSidebarDocked;
  }

  get isDrawerOpen(): boolean {
    return this.#isDrawerOpen;
  }

  /** There is no room for a panel beside the chat, so an open one covers it. */
  get isNarrow(): boolean {
    const sidebarWidth = this.#isSidebarDocked && !this.isPhone ? SIDEBAR_WIDTH : 0;
    return this.#width - sidebarWidth < CHAT_AND_PANEL_WIDTH;
  }

  hostConnected(): void {
    this.#measure();
    this.#resizeObserver.observe(this.host);
  }

  hostDisconnected(): void {
    this.#resizeObserver.disconnect();
  }

  openSidebar(focusSelector = '.sidebar'): void {
    this.#setSidebarOpen(true);
    void this.#updateAndFocus(focusSelector);
  }

  closeSidebar(): void {
    this.#setSidebarOpen(false);
    void this.#updateAndFocus(SIDEBAR_BUTTON);
  }

  toggleSidebar(): void {
    if (this.isSidebarOpen) this.closeSidebar();
    else this.openSidebar();
  }

  openPanel(id: string): void {
    this.#rememberPanelOpener();
    this.#isDrawerOpen = false;
    this.#setPanel(id);
    void this.#updateAndFocus('.panel');
  }

  closePanel(): void {
    this.#rememberPanelOpener();
    this.#isDrawerOpen = false;
    this.#setPanel(undefined);
    const opener = this.#panelOpener;
    const canReturnToOpener = opener && !this.isPhone && opener.getClientRects().length > 0;
    void this.#updateAndFocus(canReturnToOpener ? opener : this.#defaultFocus);
  }

  /** On a phone the drawer hides the panel, so choosing the open panel there goes back to it. */
  togglePanel(id: string): void {
    if (id === this.host.panel && !this.isPhone) this.closePanel();
    else this.openPanel(id);
  }

  openFind(): void {
    this.isFindOpen = true;
    this.showChat('wf-console-find');
  }

  closeFind(): void {
    this.isFindOpen = false;
    this.showChat();
  }

  toggleFind(): void {
    if (this.isFindOpen) this.closeFind();
    else this.openFind();
  }

  /** Closes whatever covers the chat. */
  showChat(focusSelector = this.#defaultFocus): void {
    this.#isDrawerOpen = false;
    if (this.isNarrow) this.#setPanel(undefined);
    void this.#updateAndFocus(focusSelector);
  }

  /** Closes the drawer, the panel or the find bar, and returns whether one was open. */
  closeTopmost(): boolean {
    const hasFocusInPanel = this.host.renderRoot.querySelector('.panel:focus-within') !== null;
    const isPanelOnTop = this.isNarrow || hasFocusInPanel || !this.isFindOpen;
    if (this.isDrawerOpen) this.closeSidebar();
    else if (this.host.panel && isPanelOnTop) this.closePanel();
    else if (this.isFindOpen) this.closeFind();
    else return false;
    return true;
  }

  /** On a phone, focus in the text box would bring up the keyboard. */
  get #defaultFocus(): string {
    return this.isPhone ? SIDEBAR_BUTTON : 'wf-composer';
  }

  #setSidebarOpen(isOpen: boolean): void {
    if (this.isPhone) this.#isDrawerOpen = isOpen;
    else this.#isSidebarDocked = isOpen;
  }

  #setPanel(panel: string | undefined): void {
    const current = this.host.panel || undefined;
    if (panel === current) return;
    this.host.panel = panel;
    this.host.emit('wf-panel', { panel });
  }

  #rememberPanelOpener(): void {
    const focused = this.host.shadowRoot!.activeElement as HTMLElement | null;
    if (!focused?.closest('.panel')) this.#panelOpener = focused ?? undefined;
  }

  async #updateAndFocus(target: string | HTMLElement): Promise<void> {
    const { host } = this;
    const root = host.shadowRoot!;
    const focusedBefore = root.activeElement;
    host.requestUpdate();
    await host.updateComplete;
    // The update waits for code that is loading, and by then the visitor may be typing somewhere.
    const hasFocusMoved = root.activeElement !== null && root.activeElement !== focusedBefore;
    if (hasFocusMoved) return;
    const element = typeof target === 'string' ? root.querySelector<HTMLElement>(target) : target;
    element?.focus({ preventScroll: true });
  }

  #measure(): void {
    // A hidden console has no width, and keeps its layout.
    const width = this.host.offsetWidth;
    if (width > 0) this.#width = width;
    if (!this.isPhone) this.#isDrawerOpen = false;
    this.host.requestUpdate();
  }
}
