import type { ReactiveController } from 'lit';
import type { WfConsole } from '../console.js';

/** Below this the sidebar is a drawer. */
const PHONE = 720;
const SIDEBAR = 280;
/** The least that holds the chat and a panel side by side. */
const CHAT_AND_PANEL = 800;

/** What is open, by the visitor's choice and the room there is, and where the focus goes when that changes. */
export class LayoutState implements ReactiveController {
  /** The find bar is open. */
  finding = false;
  #width = Infinity;
  #docked = true;
  #drawn = false;
  /** What had the focus when the panel opened. */
  #opener?: HTMLElement;
  readonly #resizes = new ResizeObserver(() => this.#measure());

  constructor(private readonly host: WfConsole) {
    host.addController(this);
  }

  get isPhone(): boolean {
    return this.#width < PHONE;
  }

  get hasSidebar(): boolean {
    return this.isPhone ? this.#drawn : this.#docked;
  }

  get hasDrawer(): boolean {
    return this.isPhone && this.#drawn;
  }

  /** An open panel takes the chat's place. */
  get isTight(): boolean {
    return this.#width - (this.#docked && !this.isPhone ? SIDEBAR : 0) < CHAT_AND_PANEL;
  }

  hostConnected(): void {
    this.#measure();
    this.#resizes.observe(this.host);
  }

  hostDisconnected(): void {
    this.#resizes.disconnect();
  }

  async showSidebar(open: boolean, focus = open ? '.sidebar' : '.header button'): Promise<void> {
    if (this.isPhone) this.#drawn = open;
    else this.#docked = open;
    await this.#focus(focus);
  }

  async showPanel(id: string | undefined): Promise<void> {
    const { host } = this;
    const active = host.shadowRoot!.activeElement as HTMLElement | null;
    if (!active?.closest('.sheet')) this.#opener = active ?? undefined;
    this.#drawn = false;
    this.#setPanel(id);
    const opener = this.#opener?.checkVisibility() && !this.isPhone ? this.#opener : undefined;
    await this.#focus(id ? '.sheet' : (opener ?? this.#home));
  }

  async showFind(open: boolean): Promise<void> {
    this.finding = open;
    await this.showChat(open ? 'wf-console-find' : undefined);
  }

  /** Moves whatever covers the chat out of the way. */
  async showChat(focus = this.#home): Promise<void> {
    this.#drawn = false;
    if (this.isTight) this.#setPanel(undefined);
    await this.#focus(focus);
  }

  /** Closes the topmost thing, and returns whether there was one. */
  dismiss(): boolean {
    const isInPanel = this.isTight || !!this.host.renderRoot.querySelector('.sheet:focus-within');
    if (this.hasDrawer) void this.showSidebar(false);
    else if (this.host.panel && (isInPanel || !this.finding)) void this.showPanel(undefined);
    else if (this.finding) void this.showFind(false);
    else return false;
    return true;
  }

  /** On a phone, focus in the text box would bring up the keyboard. */
  get #home(): string {
    return this.isPhone ? '.header button' : 'wf-composer';
  }

  #setPanel(panel: string | undefined): void {
    if (panel === (this.host.panel || undefined)) return;
    this.host.panel = panel;
    this.host.emit('wf-panel', { panel });
  }

  async #focus(target: string | HTMLElement): Promise<void> {
    const { host } = this;
    host.requestUpdate();
    await host.updateComplete;
    const element = typeof target === 'string' ? host.renderRoot.querySelector<HTMLElement>(target) : target;
    element?.focus({ preventScroll: true });
  }

  #measure(): void {
    // A console that is hidden keeps its layout.
    this.#width = this.host.offsetWidth || this.#width;
    this.#drawn &&= this.isPhone;
    this.host.requestUpdate();
  }
}
