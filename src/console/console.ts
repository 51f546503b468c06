import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { isAsking, toolsOf } from '../core/select.js';
import type { ChatState } from '../core/state.js';
import type { Action } from '../core/transport.js';
import { define } from '../elements/base/element.js';
import { isComposing } from '../elements/base/keys.js';
import { agentBundle } from '../elements/loading/bundles.js';
import { WfProvider } from '../elements/provider/provider.js';
import { TRANSCRIPT_PARTS } from '../elements/transcript/exported-parts.js';
import { conversationLabels } from '../i18n/en/conversations.js';
import type { Labels } from '../i18n/labels.js';
import { Lazy } from '../platform/lazy.js';
import { defaultSize } from '../theme/default-size.js';
import { CLOSE } from '../theme/icon.js';
import type { Protocol } from '../transports/by-protocol.js';
import { renderFailure } from './common/failure.js';
import { iconButton } from './common/icon-button.js';
import { commonStyles } from './common/styles.js';
import type { ConsoleLabels } from './i18n/labels.js';
import { translate, type I18n } from './i18n/translate.js';
import { listPanels, type HostPanel, type PanelEntry } from './panels/catalog.js';
import { Server } from './server/server.js';
import { renderSessionList } from './sessions/session-list.js';
import { Sessions } from './sessions/sessions.js';
import { renderHeader } from './shell/header.js';
import { headerStyles } from './shell/header-styles.js';
import { HostPanelPortal } from './shell/host-panel-portal.js';
import { LayoutState } from './shell/layout-state.js';
import { renderModelPicker } from './shell/model-picker.js';
import { shortcutOf, type Shortcut } from './shell/shortcuts.js';
import { renderSidebar } from './shell/sidebar.js';
import { sidebarStyles } from './shell/sidebar-styles.js';
import { renderStatusBar } from './shell/status-bar.js';
import { styles } from './shell/styles.js';

const panelsBundle = new Lazy(() => import('./panels-bundle.js'));

/** Someone who is only chatting needs no panel yet. */
function prefetchPanels(event: Event): void {
  const isInChat = event.composedPath().some((node) => (node as Element).matches?.('wf-composer, wf-transcript'));
  if (!isInChat) panelsBundle.load();
}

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
  static override styles = [WfProvider.styles, defaultSize, commonStyles, headerStyles, sidebarStyles, styles];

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

  readonly #layout = new LayoutState(this);
  /** The server and the user that `#server` and `#sessions` were made for. */
  #scope?: string;
  #server!: Server;
  #sessions!: Sessions;
  #sessionQuery = '';
  /** An error, or a sentence, that shows until the visitor dismisses it or tries something else. */
  #problem?: unknown;

  constructor() {
    super();
    new HostPanelPortal(this, {
      getOpenPanel: () => this.#findOpenPanel(translate(this)),
      onError: (error) => this.#setProblem(error),
    });
    this.addEventListener('wf-storage-error', () => this.#setProblem(this.strings(conversationLabels).notSaving));
    for (const type of ['focusin', 'pointerdown']) this.addEventListener(type, prefetchPanels);
  }

  /** Puts the caret in the text box. */
  override focus(): void {
    void this.updateComplete.then(() => this.renderRoot.querySelector('wf-composer')!.focus());
  }

  protected override watch(state: ChatState): unknown[] {
    const { session, capabilities, connection, messages, live, draft } = state;
    const isIdle = !live;
    return [session, capabilities, connection, messages, isIdle, draft, this.#isApprovalHidden(state)];
  }

  protected override willUpdate(changed: PropertyValues): void {
    // React and Vue set a property that was left out to undefined.
    this.protocol ||= 'channel';
    super.willUpdate(changed);
    // Reading it applies a new key, which empties the chat before the new sessions can keep its draft.
    const { controller } = this;
    // A different storage key means a different user, who must not see this one's titles and drafts.
    const scope = `${this.endpoint} ${this.api ?? ''} ${this.storageKey ?? ''}`;
    if (scope !== this.#scope || !this.#sessions.isFor(controller)) this.#switchScope(scope);
  }

  #switchScope(scope: string): void {
    if (this.#scope) {
      for (const controller of [this.#server, this.#sessions]) {
        controller.hostDisconnected();
        this.removeController(controller);
      }
    }
    this.#scope = scope;
    this.#server = new Server(this);
    this.#sessions = new Sessions(this, {
      server: this.#server,
      channelName: `wf-console ${scope}`,
      onNotResumed: () => this.#setProblem(translate(this).labels.sessionNotResumed),
    });
  }

  protected override layout(): TemplateResult {
    const i18n = translate(this);
    const state = this.controller.getSnapshot();
    const layout = this.#layout;
    const panel = this.#findOpenPanel(i18n);
    const isChatCovered = layout.isNarrow && panel !== undefined;
    return html`<div class="frame ${layout.isPhone ? 'phone' : ''}" part="frame" tabindex="-1" @keydown=${this.#onKeyDown}>
      ${this.#renderSidebar(i18n, state)}
      ${layout.isDrawerOpen ? html`<div class="scrim" @click=${() => layout.closeSidebar()}></div>` : nothing}
      <div class="main" ?inert=${layout.isDrawerOpen}>
        <div class="work ${isChatCovered ? 'covered' : ''}">
          <div class="chat" ?inert=${isChatCovered}>${this.#renderChat(i18n, state)}</div>
          ${panel ? this.#renderPanel(i18n, panel) : nothing}
        </div>
        ${renderStatusBar(i18n, {
          state,
          layout,
          processes: this.#server.processes.read(this),
          isApprovalHidden: this.#isApprovalHidden(state),
          onReconnect: () => this.#perform({ type: 'reconnect' }),
        })}
      </div>
      <div role="alert">${this.#renderProblem(i18n)}</div>
    </div>`;
  }

  #renderSidebar(i18n: I18n, state: ChatState): TemplateResult {
    return renderSidebar(i18n, {
      layout: this.#layout,
      heading: this.heading,
      session: state.session,
      sessionList: this.#renderSessionList(i18n, state),
      workflow: this.#server.workflow.read(this),
      panels: listPanels(i18n, this.panels ?? []),
      openPanelId: this.panel,
      modelPicker: this.#renderModelPicker(i18n, state),
      channels: this.#server.channels.read(this),
    });
  }

  #renderSessionList(i18n: I18n, state: ChatState): TemplateResult {
    const server = this.#server;
    const sessions = this.#sessions;
    return renderSessionList(i18n, {
      listed: server.sessions.read(this),
      hasFailed: Boolean(server.sessions.error),
      titles: sessions.titles,
      currentId: state.session.id,
      currentTitle: sessions.currentTitle,
      query: this.#sessionQuery,
      onCreate: () => this.#createSession(),
      onSelect: (id) => this.#openSession(id),
      onDelete: (id) => sessions.delete(id).catch((error) => this.#setProblem(error)),
      onSearch: (query) => this.#searchSessions(query),
      onRetry: () => server.refreshAll(),
    });
  }

  #renderModelPicker(i18n: I18n, state: ChatState): TemplateResult {
    const providers = state.capabilities.switchModel ? this.#server.providers.read(this) : undefined;
    return renderModelPicker(i18n, {
      state,
      providers: providers ?? [],
      onChoose: async (field, choice) => {
        await this.#perform({ type: 'model', [field]: choice });
        return this.chat.getSnapshot().session[field];
      },
    });
  }

  #renderChat(i18n: I18n, state: ChatState): TemplateResult {
    const layout = this.#layout;
    const header = renderHeader(i18n, {
      state,
      layout,
      title: this.#sessions.currentTitle,
      onNewSession: () => this.#createSession(),
      onChooseMode: (mode) => this.#perform({ type: 'mode', mode }),
    });
    const findBar = layout.isFindOpen ? this.use(panelsBundle)?.renderFindBar(() => layout.closeFind()) : nothing;
    // Forwarding a slot with nothing in it would still replace the transcript's own empty state.
    const emptySlotTarget = this.querySelector('[slot=empty]') ? 'empty' : 'none';
    return html`${header}${findBar}
      <wf-transcript part="transcript" exportparts=${TRANSCRIPT_PARTS}>
        <slot name="empty" slot=${emptySlotTarget} @slotchange=${() => this.requestUpdate()}></slot>
      </wf-transcript>
      <wf-load-notice></wf-load-notice>
      <wf-composer part="composer" exportparts="box, input, send, stop"></wf-composer>
      <slot name="footer"></slot>`;
  }

  #renderPanel({ labels }: I18n, panel: PanelEntry): TemplateResult {
    // Panels show JSON and long text with the elements that tool cards use.
    this.use(agentBundle);
    const content = panel.render
      ? html`<slot class="host-panel"></slot>`
      : this.use(panelsBundle)?.renderBuiltInPanel(panel.id, this.#server);
    return html`<section class="panel" part="panel" aria-labelledby="panel-title" tabindex="-1">
      <div class="title-bar">
        <h2 class="grow truncate" id="panel-title">${panel.label}</h2>
        ${iconButton(CLOSE, labels.closePanel, () => this.#layout.closePanel())}
      </div>
      ${content}
    </section>`;
  }

  #renderProblem(i18n: I18n): unknown {
    const problem = this.#problem;
    if (!problem) return nothing;
    const dismiss = (): void => {
      this.renderRoot.querySelector<HTMLElement>('.frame')!.focus({ preventScroll: true });
      this.#setProblem(undefined);
    };
    return html`<div class="problem">
      ${typeof problem === 'string' ? html`<div>${problem}</div>` : renderFailure(i18n, problem)}
      ${iconButton(CLOSE, i18n.labels.dismissProblem, dismiss)}
    </div>`;
  }

  #findOpenPanel(i18n: I18n): PanelEntry | undefined {
    if (!this.panel) return undefined;
    return listPanels(i18n, this.panels ?? []).find(({ id }) => id === this.panel);
  }

  #isApprovalHidden({ live }: ChatState): boolean {
    return Boolean(this.panel) && this.#layout.isNarrow && toolsOf(live?.parts).some(isAsking);
  }

  #setProblem(problem: unknown): void {
    this.#problem = problem;
    this.requestUpdate();
  }

  async #perform(action: Action): Promise<void> {
    this.#setProblem(undefined);
    await this.controller.perform(action).catch((error) => this.#setProblem(error));
  }

  #createSession(): void {
    this.#sessions.create();
    this.#layout.showChat();
  }

  #openSession(id: string): void {
    void this.#sessions.open(id);
    this.#layout.showChat();
  }

  #searchSessions(query: string): void {
    this.#sessionQuery = query;
    if (!query) this.#sessions.titles.cancelQueued();
    this.requestUpdate();
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented || isComposing(event)) return;
    const shortcut = shortcutOf(event);
    if (shortcut) this.#runShortcut(shortcut);
    const hasClosedSomething = event.key === 'Escape' && this.#layout.closeTopmost();
    if (shortcut || hasClosedSomething) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  #runShortcut(shortcut: Shortcut): void {
    const layout = this.#layout;
    const actions: Record<Shortcut, () => void> = {
      find: () => layout.openFind(),
      sessions: () => layout.openSidebar('wf-conversation-list'),
      create: () => this.#createSession(),
      sidebar: () => layout.toggleSidebar(),
      settings: () => layout.openPanel('settings'),
      help: () => layout.openPanel('shortcuts'),
    };
    actions[shortcut]();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-console': WfConsole;
  }
}
