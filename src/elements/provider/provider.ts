import { provide } from '@lit/context';
import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { ChatBinding } from '../../binding/chat-binding.js';
import type { ChatMessage } from '../../core/chat-message.js';
import { ChatController } from '../../core/controller.js';
import type { Message } from '../../core/model.js';
import type { ChatListener } from '../../core/signals.js';
import type { ConversationStore } from '../../core/store.js';
import type { Labels } from '../../i18n/labels.js';
import { Lazy, pendingLoads, retryPendingLoads } from '../../platform/lazy.js';
import type { SavedChats } from '../../storage/saved-chats.js';
import { base } from '../../theme/base.js';
import type { Protocol, TransportOptions } from '../../transports/by-protocol.js';
import { chatContext, settingsContext, type Settings } from '../base/context.js';
import { define, WfElement } from '../base/element.js';
import { replyBundle } from '../loading/bundles.js';
import '../loading/load-notice.js';
import { prefetchForMessages } from '../loading/prefetch.js';
import { restoreBackup, saveBackup } from '../loading/reload-backup.js';
import { Language } from './language.js';
import { savedContext } from './saved-context.js';
import { styles } from './styles.js';

const drawer = new Lazy(() => import('../conversations/drawer.js'));

/**
 * Holds a conversation for the parts inside it, so that a page can lay out its own chat.
 *
 * @slot - Any markup, with `<wf-transcript>`, `<wf-composer>` and the other parts somewhere in it.
 * @fires {CustomEvent<ChatSignals['send']>} wf-send - A message is about to be sent or queued. Cancel the event to keep it in the composer.
 * @fires {CustomEvent<ChatSignals['done']>} wf-done - A run ended, however it did.
 * @fires {CustomEvent<ChatSignals['error']>} wf-error - An error joined the transcript.
 * @fires {CustomEvent<ChatSignals['approval']>} wf-approval - A tool asks for approval.
 * @fires {CustomEvent<ChatSignals['event']>} wf-event - A wire event arrived, `x:*` and unknown ones too.
 * @fires {CustomEvent<ChatSignals['conversation']>} wf-conversation - Another conversation is on show.
 * @fires {CustomEvent<{error: unknown}>} wf-storage-error - Saving failed. It fires once for each key.
 */
@define('wf-provider')
export class WfProvider extends WfElement {
  static override styles: CSSResultGroup = [base, styles];

  /** Where the agent is. */
  @property() endpoint = '';
  /** Default: `channel` for a `ws:` or `wss:` endpoint, else `wf`. */
  @property() protocol?: Protocol;
  /** Where `wf` decisions go. Default: `approve` beside the endpoint. */
  @property({ attribute: 'approve-endpoint' }) approveEndpoint?: string;
  /** Sends tool calls and their results back with a `wf` history. */
  @property({ attribute: 'tool-history', type: Boolean }) toolHistory = false;
  /** Leaves `reasoning_content` out of the history, for providers that refuse it. */
  @property({ attribute: 'omit-reasoning', type: Boolean }) omitReasoning = false;
  /** The most that a request with the history may weigh. Default: 8 MB. */
  @property({ attribute: 'max-request-bytes', type: Number }) maxRequestBytes?: number;
  /** The channel's REST base. Default: `/api` on the socket's origin. */
  @property() api?: string;
  /** Saves conversations under this key: put your user's id in it. Without it nothing is saved. */
  @property({ attribute: 'storage-key' }) storageKey?: string;
  /** Where conversations are saved. Default: the browser's IndexedDB. */
  @property({ attribute: false }) store?: ConversationStore;
  /** The server keeps each run, so a reply survives a reload or a lost connection. */
  @property({ type: Boolean }) resume = false;
  /** With `storage-key`, the browser keeps each run, so a reply survives a reload or a change of page. */
  @property({ attribute: 'keep-alive', type: Boolean }) keepAlive = false;
  /** Hosts whose images load unasked, separated by spaces or commas. Every other image waits for a click. */
  @property({ attribute: 'image-hosts' }) imageHosts?: string;
  /** Default: the page's `color-scheme`. */
  @property({ reflect: true }) theme?: 'light' | 'dark' | 'system';
  /** As for `fetch`. */
  @property() credentials?: RequestCredentials;
  /** Headers for every request, or a function, maybe async, that is asked each time. */
  @property({ attribute: false }) headers?: TransportOptions['headers'];
  /** Extra fields for every request body, or a function, maybe async, that is asked each time. As an attribute, JSON. */
  @property({ converter: (json) => JSON.parse(json!) }) body?: TransportOptions['body'];
  /** Makes the requests, in place of the browser's `fetch`. */
  @property({ attribute: false }) fetch?: typeof fetch;
  /** Gives the channel socket's URL and subprotocols, anew for each attempt. */
  @property({ attribute: false }) socket?: TransportOptions['socket'];
  /** Strings that replace the built-in ones. */
  @property({ attribute: false }) labels?: Partial<Labels>;
  /** First messages that the empty state offers. As an attribute, a JSON array. */
  @property({ type: Array }) suggestions?: Settings['suggestions'];
  /** The host's own slash commands. */
  @property({ attribute: false }) commands?: Settings['commands'];
  /** The host's own buttons under each message, such as feedback. */
  @property({ attribute: false }) messageActions?: Settings['messageActions'];
  /** JSON Schemas by tool name, from which an approval's edit form is made. */
  @property({ attribute: false }) toolSchemas?: Settings['toolSchemas'];
  /** The host's own drawing of a call, by tool name. */
  @property({ attribute: false }) toolRenderers?: Settings['toolRenderers'];
  /** The host's own drawing of a code fence, by language. */
  @property({ attribute: false }) fenceRenderers?: Settings['fenceRenderers'];

  /** @internal */
  @provide({ context: chatContext }) chat = new ChatController();
  /** @internal */
  @provide({ context: settingsContext }) settings: Settings = {};
  /** @internal */
  @provide({ context: savedContext }) saved?: SavedChats;

  readonly #own = this.chat;
  readonly #language = new Language(this);
  #binding?: ChatBinding;
  /** Until the element next brings its controller up to date. */
  #wantedConversation?: string;
  #subscriptions?: (() => void)[];

  /** The element's controller. Set it to bring your own. */
  get controller(): ChatController {
    return this.#bind().controller;
  }

  @property({ attribute: false })
  set controller(controller: ChatController | undefined) {
    this.chat = controller ?? this.#own;
  }

  /** The open conversation's id, which the back end sees as its chat or thread id. Setting it opens that conversation. */
  get conversation(): string {
    return this.#wantedConversation ?? this.chat.getSnapshot().id;
  }

  @property()
  set conversation(id: string | undefined) {
    this.#wantedConversation = id || undefined;
  }

  constructor() {
    super();
    for (const type of ['focusin', 'pointerdown']) this.addEventListener(type, () => this.#prefetchReply());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Before the binding hears, and stops saving.
    addEventListener('pagehide', this.#backUp, true);
    this.#binding?.mount();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('pagehide', this.#backUp, true);
    this.#binding?.unmount();
  }

  /** Sends a message, or queues it behind the run. Returns whether it was taken. */
  send(text: string): boolean {
    return this.controller.send(text);
  }

  /** Stops the run. */
  stop(): void {
    this.controller.stop();
  }

  /** Starts a new conversation. */
  clear(): void {
    this.controller.clear();
  }

  /** Replaces the conversation with `wf:` or OpenAI messages, or with the controller's own as JSON. */
  load(messages: readonly (ChatMessage | Message)[]): void {
    this.controller.load(messages);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { imageHosts, maxRequestBytes, suggestions, commands, messageActions } = this;
    const { toolSchemas, toolRenderers, fenceRenderers } = this;
    const { locale } = this.#language;
    const labels = this.#language.labelsWith(this.labels);
    const shown = { locale, labels, imageHosts, maxRequestBytes, suggestions, commands, messageActions };
    const settings: Settings = { ...shown, toolSchemas, toolRenderers, fenceRenderers };
    const names = Object.keys(settings) as (keyof Settings)[];
    if (names.some((name) => settings[name] !== this.settings[name])) this.settings = settings;
  }

  protected override update(changed: PropertyValues): void {
    if (this.isConnected) {
      this.#bind().mount();
      if (changed.has('endpoint') || changed.has('storageKey')) restoreBackup(this, this.chat);
      // The connection's status shows at once, and the server may speak first.
      if (this.chat.transport?.eager) this.use(replyBundle);
      if (this.storageKey) this.use(drawer);
    }
    super.update(changed);
  }

  protected override render(): TemplateResult {
    return html`<div class="unseen" aria-live="polite"></div>${this.layout()}`;
  }

  /** What the element shows, beside its announcer. */
  protected layout(): unknown {
    // It shows only the notice that saving has failed, and only if the page has no `<wf-conversations>` for that.
    const spareNotice = html`<wf-conversations class="wf-spare" exportparts="not-saving"></wf-conversations>`;
    return html`${this.storageKey ? spareNotice : nothing}<wf-load-notice></wf-load-notice><slot></slot>`;
  }

  /** Brings the controller up to date with the element. Methods call it too, as they work before the first render. */
  #bind(): ChatBinding {
    if (this.#binding?.controller !== this.chat) {
      this.#binding?.release();
      this.#binding = new ChatBinding(this.chat, {
        onSaved: (saved) => this.#setSaved(saved),
        onStorageError: (error) => this.emit('wf-storage-error', { error }),
        onRelease: () => this.#onRelease(),
      });
    }
    const binding = this.#binding;
    binding.update(this);
    this.#subscriptions ??= [
      this.chat.listen((...signal) => this.#relay(...signal)),
      this.chat.observe((change) => {
        if (change.type === 'show-version') replyBundle.module?.announceVersion(this, change.id);
      }),
      prefetchForMessages(this.chat, () => binding.transportLoaded()),
    ];
    // Nothing would stop it again on an element that has been removed.
    if (this.isConnected || !this.hasUpdated) binding.startSaving();
    const wanted = this.#wantedConversation;
    this.#wantedConversation = undefined;
    if (wanted) binding.openConversation(wanted);
    return binding;
  }

  #setSaved(saved: SavedChats | undefined): void {
    this.saved = saved;
    this.requestUpdate();
  }

  #onRelease(): void {
    this.#subscriptions?.forEach((unsubscribe) => unsubscribe());
    this.#subscriptions = undefined;
  }

  /** Someone is about to write. Connecting fetches the protocol's code. */
  #prefetchReply(): void {
    retryPendingLoads();
    this.controller.prepare();
    replyBundle.load();
  }

  readonly #backUp = (): void => {
    const isSaved = this.saved && !this.saved.isFailing;
    const { isLoading, run } = this.chat.getSnapshot();
    // A store that has not answered its first read may not take a write before the page goes.
    const isWaitingToSave = this.storageKey && (!this.saved || (isLoading && run && !run.isElsewhere));
    const isLoadFailing = [...pendingLoads].some(({ error, isStalled }) => error || isStalled);
    if (isWaitingToSave || (isLoadFailing && !isSaved)) saveBackup(this, this.chat.getSnapshot());
  };

  #relay(...signal: Parameters<ChatListener>): boolean {
    const [name, detail] = signal;
    const isNews = name === 'done' || name === 'error' || name === 'approval';
    if (isNews) this.#announce(signal);
    if (name === 'conversation') this.shadowRoot?.querySelector('[aria-live]')?.replaceChildren();
    return this.emit(`wf-${name}`, detail, name === 'send');
  }

  async #announce(signal: Parameters<ChatListener>): Promise<void> {
    const { openCount } = this.chat.getSnapshot();
    const { announce } = await replyBundle.load();
    if (openCount === this.chat.getSnapshot().openCount) announce(this, ...signal);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-provider': WfProvider;
  }
}
