import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Draft } from '../../core/model.js';
import { EMPTY_DRAFT, type ChatState } from '../../core/state.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { retryPendingLoads } from '../../platform/lazy.js';
import { base } from '../../theme/base.js';
import { icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { isSubmit } from '../base/keys.js';
import { agentBundle, replyBundle } from '../loading/bundles.js';
import type { CommandMenu } from './command-menu.js';
import { styles } from './styles.js';

const ARROW_UP = 'M12 19V5M6 11l6-6 6 6';
const SQUARE = 'M7 7h10v10H7z';
const PLUS = 'M12 5v14M5 12h14';

/** Enough to fill the box at its tallest. */
const SIZING_CHARACTERS = 2000;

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
  #menu?: CommandMenu;
  /** Set while files are being read, so that Send can wait. It tells whether all of them joined the draft. */
  #reading?: Promise<boolean>;
  /** Files that were given before the code that reads them was here. */
  #waitingFiles: readonly File[] = [];
  /** What the text box was last in step with. */
  #shown: Pick<ChatState, 'openCount' | 'draft'> = { draft: EMPTY_DRAFT };
  /** Another key makes another text box, which is the only way to empty the browser's undo history. */
  #boxKey = 0;
  #hasUndoHistory = false;
  #isComposing = false;
  /** Where the caret was in a text box that is being replaced, if that had the focus. */
  #caret?: [start: number, end: number];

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
    this.#box?.focus({ preventScroll: true });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Files can be dropped anywhere on the chat that this is part of.
    const { host } = this.getRootNode() as Partial<ShadowRoot>;
    const area: HTMLElement = host?.localName.startsWith('wf-') ? (host as HTMLElement) : this;
    area.addEventListener('dragover', allowFileDrop);
    area.addEventListener('drop', this.#onDrop);
  }

  protected override watch({ openCount, draft, queue, live }: ChatState): unknown[] {
    return [openCount, draft, queue, !live];
  }

  protected override willUpdate(): void {
    if (this.#shown.openCount !== this.#openCount) this.#leaveConversation();
    const { text, attachments } = this.draft;
    if (attachments.length) this.use(agentBundle);
    if (this.chat?.getSnapshot().queue.length) this.use(replyBundle);
    const code = text.startsWith('/') && this.use(replyBundle);
    if (code) this.#menu ??= new code.CommandMenu(this);
  }

  protected override render(): TemplateResult {
    const labels = this.strings(chatLabels);
    const { text, attachments: files } = this.draft;
    // Stop sits beside Send rather than in its place, where a double click would land on it.
    return html`<wf-queue></wf-queue>${this.#menu?.render()}
      <div class="box" part="box" @paste=${this.#onPaste}>
        <wf-attachment-tray .owner=${this} .draft=${this.draft}></wf-attachment-tray>
        ${this.#waitingFiles.map(({ name }) => html`<p class="waiting muted"><bdi>${name}</bdi>…</p>`)}
        <input type="file" multiple hidden @change=${this.#onPicked} />
        <button class="icon" aria-label=${labels.attach} title=${labels.attach} @click=${this.#pick}>${icon(PLUS)}</button>
        <div class="grow" data-text=${text.slice(0, SIZING_CHARACTERS)}>${keyed(this.#boxKey, this.#renderBox())}</div>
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
    const box = this.#box!;
    if (box.value !== this.draft.text) box.value = this.draft.text;
    this.#shown = { openCount: this.#openCount, draft: this.draft };
    if (!this.#caret) return;
    this.focus();
    box.setSelectionRange(...this.#caret);
    this.#caret = undefined;
  }

  get #box(): HTMLTextAreaElement | null {
    return this.renderRoot.querySelector('textarea');
  }

  get #openCount(): number | undefined {
    return this.chat?.getSnapshot().openCount;
  }

  /** Nothing that was typed or attached in one conversation may turn up in the next, which may be another user's. */
  #leaveConversation(): void {
    this.#reading = undefined;
    this.#waitingFiles = [];
    const box = this.#box;
    const { text } = this.draft;
    const isDraftTakenAlong = box?.value === text;
    if (!this.#hasUndoHistory || (isDraftTakenAlong && this.#isComposing)) return;
    this.#boxKey++;
    this.#hasUndoHistory = false;
    this.#isComposing = false;
    if (!box || this.shadowRoot!.activeElement !== box) return;
    this.#caret = isDraftTakenAlong ? [box.selectionStart, box.selectionEnd] : [text.length, text.length];
  }

  #renderBox(): TemplateResult {
    const labels = this.strings(chatLabels);
    const option = this.#menu?.activeId;
    return html`<textarea
      part="input"
      rows="1"
      dir=${this.draft.text ? 'auto' : nothing}
      enterkeyhint="send"
      aria-label=${labels.message}
      aria-controls=${option ? 'commands' : nothing}
      aria-activedescendant=${option ?? nothing}
      placeholder=${labels.placeholder}
      @input=${this.#onInput}
      @keydown=${this.#onKey}
      @compositionstart=${this.#onComposition}
      @compositionend=${this.#onComposition}
    ></textarea>`;
  }

  #onInput({ target }: InputEvent): void {
    const box = target as HTMLTextAreaElement;
    // Undo can reach a box that has been replaced.
    if (!box.isConnected) return;
    this.#hasUndoHistory = true;
    // Another conversation may have opened since the last render.
    const holdsOldDraft = this.#shown.openCount !== this.#openCount && this.#shown.draft !== this.draft;
    if (!holdsOldDraft) this.draft = { ...this.draft, text: box.value };
  }

  #onComposition({ type }: CompositionEvent): void {
    this.#isComposing = type === 'compositionstart';
  }

  #onKey(event: KeyboardEvent): void {
    if (this.#menu?.onKey(event) || !isSubmit(event)) return;
    event.preventDefault();
    this.#submit();
  }

  #pick(): void {
    agentBundle.load();
    this.renderRoot.querySelector('input')!.click();
  }

  #onPicked({ target }: Event): void {
    const picker = target as HTMLInputElement;
    this.#attach([...picker.files!]);
    // Or choosing the same file again would be no change.
    picker.value = '';
  }

  #onPaste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    // Text copied from a spreadsheet comes with a picture of itself.
    if (!hasFiles(data) || data.types.includes('text/rtf')) return;
    event.preventDefault();
    this.#attach([...data.files]);
  }

  readonly #onDrop = (event: DragEvent): void => {
    if (!hasFiles(event.dataTransfer)) return;
    event.preventDefault();
    this.#attach([...event.dataTransfer.files]);
  };

  async #attach(files: readonly File[]): Promise<void> {
    if (!files.length) return;
    const reading = this.#addToTray(files, this.#openCount);
    this.#reading = reading;
    await reading;
    if (this.#reading === reading) this.#reading = undefined;
  }

  async #addToTray(files: readonly File[], openCount: number | undefined): Promise<boolean> {
    if (!agentBundle.module) {
      this.#waitingFiles = [...this.#waitingFiles, ...files];
      this.requestUpdate();
      await agentBundle.load();
      this.#waitingFiles = [];
      this.requestUpdate();
    }
    const tray = this.renderRoot.querySelector('wf-attachment-tray')!;
    // A new element takes up the properties that it was given only as it first updates.
    await tray.updateComplete;
    return tray.add(files, openCount);
  }

  async #submit(): Promise<void> {
    this.focus();
    if (this.#reading) {
      retryPendingLoads();
      if (!(await this.#reading)) return;
    }
    if (this.draft.text.startsWith('/') && !this.#menu) {
      await replyBundle.load();
      await this.updateComplete;
    }
    const { draft, chat } = this;
    const isBlank = !draft.text.trim() && !draft.attachments.length;
    if (isBlank || this.#menu?.runTyped()) return;
    const isTaken = chat ? chat.send(draft.text, draft.attachments) : this.emit('wf-send', draft, true);
    if (isTaken) this.draft = EMPTY_DRAFT;
  }

  #stop(): void {
    if (this.chat) this.chat.stop();
    else this.emit('wf-stop');
    this.focus();
  }
}

const hasFiles = (data: DataTransfer | null): data is DataTransfer => !!data?.types.includes('Files');

function allowFileDrop(event: DragEvent): void {
  if (hasFiles(event.dataTransfer)) event.preventDefault();
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-composer': WfComposer;
  }
}
