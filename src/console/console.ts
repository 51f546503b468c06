import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatState } from '../core/state.js';
import type { Action } from '../core/transport.js';
import { define } from '../elements/base/element.js';
import { isComposing } from '../elements/base/keys.js';
import { Lazy } from '../platform/lazy.js';
import { WfProvider } from '../elements/provider/provider.js';
import { conversationLabels } from '../i18n/en/conversations.js';
import type { Labels } from '../i18n/labels.js';
import { CLOSE } from '../theme/icon.js';
import type { Protocol } from '../transports/by-protocol.js';
import { shellLabels } from './i18n/en-shell.js';
import { words, type ConsoleLabels } from './i18n/words.js';
import type { HostPanel } from './panels/catalog.js';
import { Server } from './server/server.js';
import { renderHeader } from './shell/header.js';
import { headerStyles } from './shell/header-styles.js';
import { LayoutState } from './shell/layout-state.js';
import { iconButton, pieceStyles, renderFailure } from './shell/pieces.js';
import { Sessions } from './shell/sessions.js';
import { Sheet } from './shell/sheet.js';
import { shortcutOf, type Shortcut } from './shell/shortcuts.js';
import { renderSidebar } from './shell/sidebar.js';
import { sidebarStyles } from './shell/sidebar-styles.js';
import { hidesApproval, renderStatusBar } from './shell/status-bar.js';
import { styles } from './shell/styles.js';

const findBar = new Lazy(() => import('./find/find-bar.js'));

/**
 * The whole front end for a channel server: sessions, chat and panels. It fills its box, and takes everything that
 * `<wf-provider>` does.
 *
 * @slot header - Replaces the name at the top of the sidebar.
 * @slot actions - Goes at the end of the bar above the chat.
 * @slot empty - Replaces the greeting and the suggestions.
 * @slot footer - Goes below the composer.
 * @fires {CustomEvent<{panel?: string}>} wf-panel - The visitor opened a panel, or closed it.
 * @csspart frame - The whole console.
 * @csspart sidebar - The sidebar, which on a phone is a drawer.
 * @csspart sessions - The `<wf-conversation-list>`. Its parts are the console's too.
 * @csspart header - The bar above the chat.
 * @csspart transcript - The `<wf-transcript>`. Its parts are the console's too.
 * @csspart composer - The `<wf-composer>`. Its parts are the console's too.
 * @csspart panel - The open panel.
 * @csspart status-bar - The bar at the bottom.
 */
@define('wf-console')
export class WfConsole extends WfProvider {
  static override styles = [WfProvider.styles, pieceStyles, headerStyles, sidebarStyles, styles];

  /** Default: `channel`, for a relative endpoint too. */
  override protocol?: Protocol = 'channel';
  /** Strings that replace the built-in ones, the chat's and the console's. */
  declare labels?: Partial<Labels & ConsoleLabels>;
  /** The name at the top of the sidebar. */
  @property() heading?: string;
  /** The open panel: `capabilities`, `workflows`, `knowledge`, `processes`, `rollback`, `log`, `settings`, `shortcuts` or one of the host's. */
  @property({ reflect: true }) panel?: string;
  /** The host's own panels. */
  @property({ attribute: false }) panels?: readonly HostPanel[];

  /** @internal */
  server!: Server;
  /** @internal */
  readonly layoutState = new LayoutState(this);
  readonly #sessions = new Sessions(this);
  readonly #sheet = new Sheet(this);
  #problem?: unknown;

  constructor() {
    super();
    this.addEventListener('wf-storage-error', () => this.report(this.strings(conversationLabels).notSaving));
  }

  /** Puts the caret in the text box. */
  override focus(): void {
    void this.updateComplete.then(() => this.renderRoot.querySelector('wf-composer')!.focus());
  }

  /**
   * Shows an error, or a sentence, until the visitor dismisses it or tries something else.
   * @internal
   */
  report(problem: unknown): void {
    this.#problem = problem;
    this.requestUpdate();
  }

  /** @internal */
  async attempt(action: Action): Promise<void> {
    this.report(undefined);
    await this.controller.perform(action).catch((error) => this.report(error));
  }

  protected override watch(state: ChatState): unknown[] {
    const { session, capabilities, connection, messages, live, draft } = state;
    return [session, capabilities, connection, messages, !live, draft, hidesApproval(this, state)];
  }

  protected override willUpdate(changed: PropertyValues): void {
    // React and Vue set a property that was left out to undefined.
    this.protocol ||= 'channel';
    super.willUpdate(changed);
    // Another key is another user, who must not meet this one's titles and drafts.
    const address = `${this.endpoint} ${this.api ?? ''} ${this.storageKey ?? ''}`;
    if (address === this.server?.address) return;
    this.server?.hostDisconnected();
    this.removeController(this.server);
    this.server = new Server(this, address);
  }

  protected override layout(): TemplateResult {
    const state = this.controller.getSnapshot();
    const layout = this.layoutState;
    const isCovered = layout.isTight && !!this.#sheet.entry;
    return html`<div class="frame ${layout.isPhone ? 'phone' : ''}" part="frame" tabindex="-1" @keydown=${this.#onKey}>
      ${renderSidebar(this, state, this.#sessions.render())}
      ${layout.hasDrawer ? html`<div class="scrim" @click=${() => layout.showSidebar(false)}></div>` : nothing}
      <div class="main" ?inert=${layout.hasDrawer}>
        <div class="work ${isCovered ? 'covered' : ''}">
          <div class="chat" ?inert=${isCovered}>
            ${renderHeader(this, state, this.#sessions)}${layout.finding ? this.#renderFindBar() : nothing}
            <wf-transcript
              part="transcript"
              exportparts="log, empty, suggestion, message, user-message, assistant-message, bubble, actions, notice, error, markdown, reasoning, tool-card, approval-card, link, quote, details, table, code-block, code-header, code-copy, code, fence, image, image-placeholder, math, footnotes"
            >
              <slot name="empty" slot=${this.querySelector('[slot=empty]') ? 'empty' : 'none'} @slotchange=${() => this.requestUpdate()}></slot>
            </wf-transcript>
            <wf-composer part="composer" exportparts="box, input, send, stop"></wf-composer>
            <slot name="footer"></slot>
          </div>
          ${this.#sheet.render()}
        </div>
        ${renderStatusBar(this, state)}
      </div>
      <div role="alert">${this.#renderProblem()}</div>
    </div>`;
  }

  #renderFindBar(): unknown {
    const late = html`<p class="note muted">${words(this, shellLabels).notLoaded}</p>`;
    return this.use(findBar)?.render(() => this.layoutState.showFind(false)) ?? (findBar.isStalled ? late : nothing);
  }

  #renderProblem(): unknown {
    const problem = this.#problem;
    if (!problem) return nothing;
    const dismiss = (): void => {
      this.renderRoot.querySelector<HTMLElement>('.frame')!.focus({ preventScroll: true });
      this.report(undefined);
    };
    return html`<div class="problem">
      ${typeof problem === 'string' ? html`<div>${problem}</div>` : renderFailure(this, problem)}
      ${iconButton(CLOSE, words(this, shellLabels).dismissProblem, dismiss)}
    </div>`;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || isComposing(event)) return;
    const shortcut = shortcutOf(event);
    if (shortcut) this.#run(shortcut);
    else if (event.key !== 'Escape' || !this.layoutState.dismiss()) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #run(shortcut: Shortcut): void {
    const layout = this.layoutState;
    const actions = {
      find: () => layout.showFind(true),
      sessions: () => layout.showSidebar(true, 'wf-conversation-list'),
      create: () => this.#sessions.create(),
      sidebar: () => layout.showSidebar(!layout.hasSidebar),
      settings: () => layout.showPanel('settings'),
      help: () => layout.showPanel('shortcuts'),
    };
    void actions[shortcut]();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-console': WfConsole;
  }
}
