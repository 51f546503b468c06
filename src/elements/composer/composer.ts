import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Draft } from '../../core/model.js';
import { EMPTY_DRAFT, type ChatState } from '../../core/state.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { base } from '../../theme/base.js';
import { icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { isSubmit } from '../base/keys.js';
import { Lazy } from '../../platform/lazy.js';
import type { AttachmentTray } from './attachment-tray.js';
import type { CommandMenu } from './command-menu.js';
import { styles } from './styles.js';

const ARROW_UP = 'M12 19V5M6 11l6-6 6 6';
const SQUARE = 'M7 7h10v10H7z';
const PLUS = 'M12 5v14M5 12h14';

const attachments = new Lazy(() => import('./attachment-tray.js'));
const commands = new Lazy(() => import('./command-menu.js'));
const queueView = new Lazy(() => import('./queue.js'));

/**
 * Where the visitor writes. Inside a provider it sends to the controller; alone, it fires events.
 *
 * @fires {CustomEvent<Draft>} wf-send - Alone: the visitor sent the draft. Cancel the event to keep it.
 * @fires {CustomEvent<null>} wf-stop - Alone: the visitor pressed Stop.
 * @csspart box - The outline around the text and the buttons.
 * @csspart input - The text box.
 * @csspart send - The Send button.
 * @csspart stop - The Stop button.
 */
@define('wf-composer')
export class WfComposer extends WfConsumer {
  static override styles = [base, styles];

  /** Alone: a run is under way, so Stop shows. */
  @property({ type: Boolean }) busy = false;

  #ownDraft = EMPTY_DRAFT;
  #tray?: AttachmentTray;
  #menu?: CommandMenu;
  /** Set while files are being read, so that Send can wait. It tells whether all of them joined the draft. */
  #reading?: Promise<boolean>;

  /** What the visitor has written and attached. */
  get draft(): Draft {
    return this.chat?.getSnapshot().draft ?? this.#ownDraft;
  }

  set draft(draft: Draft) {
    if (this.chat) this.chat.setDraft(draft);
    else this.#ownDraft = draft;
    this.requestUpdate();
  }

  /** Puts the caret in the text box. */
  override focus(): void {
    this.renderRoot.querySelector('textarea')?.focus({ preventScroll: true });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Files can be dropped anywhere on the chat that this is part of.
    const { host } = this.getRootNode() as Partial<ShadowRoot>;
    const area = host?.localName.startsWith('wf-') ? host : this;
    for (const type of ['dragover', 'drop']) area.addEventListener(type, this.#onFiles);
  }

  protected override watch({ id, draft, queue, live, connection }: ChatState): unknown[] {
    return [id, draft, queue, !live, connection];
  }

  protected override willUpdate(): void {
    const { text, attachments: files } = this.draft;
    if (text[0] === '/') this.#menu ??= this.use(commands)?.commandMenu(this);
    const module = (files.length || this.#tray) && this.use(attachments);
    if (module) this.#tray ??= module.attachmentTray(this);
  }

  protected override render(): TemplateResult {
    const labels = this.strings(chatLabels);
    const { text, attachments: files } = this.draft;
    const option = this.#menu?.activeId;
    // Stop sits beside Send rather than in its place, where a double click would land on it.
    return html`${this.#renderQueue()}${this.#menu?.render()}
      <div class="box" part="box" @paste=${this.#onFiles}>
        ${this.#tray?.render()}
        <input type="file" multiple hidden @change=${this.#onFiles} />
        <button class="icon" aria-label=${labels.attach} title=${labels.attach} @click=${this.#pick}>${icon(PLUS)}</button>
        <div class="grow" data-text=${text.slice(0, 2000)}>
          <textarea
            part="input"
            rows="1"
            dir=${text ? 'auto' : nothing}
            enterkeyhint="send"
            aria-label=${labels.message}
            aria-controls=${option ? 'commands' : nothing}
            aria-activedescendant=${option ?? nothing}
            placeholder=${labels.placeholder}
            @input=${this.#onInput}
            @keydown=${this.#onKey}
          ></textarea>
        </div>
        <button
          class="icon stop"
          part="stop"
          aria-label=${labels.stop}
          title=${labels.stop}
          ?hidden=${!(this.busy || this.chat?.getSnapshot().live)}
          @click=${this.#stop}
        >
          ${icon(SQUARE)}
        </button>
        <button
          class="icon primary"
          part="send"
          aria-label=${labels.send}
          title=${labels.send}
          ?disabled=${!text.trim() && !files.length}
          @click=${this.#submit}
        >
          ${icon(ARROW_UP)}
        </button>
      </div>`;
  }

  protected override updated(): void {
    // Only on a real difference, since setting the value moves the caret and breaks an IME's composition.
    const box = this.renderRoot.querySelector('textarea')!;
    if (box.value !== this.draft.text) box.value = this.draft.text;
  }

  #renderQueue(): unknown {
    const { queue = [], connection } = this.chat?.getSnapshot() ?? {};
    // With a connection it loads ahead, since it is needed once the network has gone.
    const view = (queue.length || connection) && this.use(queueView);
    return view ? view.renderQueue(this) : queue.map(({ text }) => html`<p class="plain muted">${text}</p>`);
  }

  #onInput({ target }: InputEvent): void {
    this.draft = { ...this.draft, text: (target as HTMLTextAreaElement).value };
  }

  #onKey(event: KeyboardEvent): void {
    if (this.#menu?.onKey(event) || !isSubmit(event)) return;
    event.preventDefault();
    this.#submit();
  }

  #pick(): void {
    attachments.load();
    this.renderRoot.querySelector('input')!.click();
  }

  readonly #onFiles = (event: Event): void => {
    const data = (event as DragEvent).dataTransfer ?? (event as ClipboardEvent).clipboardData;
    // Text copied from a spreadsheet comes with a picture of itself.
    if (data && (!data.types.includes('Files') || (event.type === 'paste' && data.types.includes('text/rtf')))) return;
    event.preventDefault();
    const picker = this.renderRoot.querySelector('input')!;
    const files = [...(data ?? picker).files!];
    picker.value = '';
    if (!files.length) return;
    const conversation = this.chat?.getSnapshot().id;
    const reading: Promise<boolean> = (this.#reading = attachments
      .load()
      .then(() => (this.#tray ??= this.use(attachments)!.attachmentTray(this)).add(files, conversation))
      .finally(() => reading === this.#reading && (this.#reading = undefined)));
  };

  async #submit(): Promise<void> {
    this.focus();
    if (this.#reading && !(await this.#reading)) return;
    if (this.draft.text[0] === '/' && !this.#menu) await this.updateComplete;
    const { draft, chat } = this;
    if (this.#menu?.runTyped() || !(draft.text.trim() || draft.attachments.length)) return;
    if (chat ? chat.send(draft.text, draft.attachments) : this.emit('wf-send', draft, true)) this.draft = EMPTY_DRAFT;
  }

  #stop(): void {
    if (this.chat) this.chat.stop();
    else this.emit('wf-stop');
    this.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-composer': WfComposer;
  }
}
