import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Attachment, Draft } from '../../core/model.js';
import { EMPTY_DRAFT } from '../../core/state.js';
import { attachmentLabels } from '../../i18n/en/attachments.js';
import { formatNumber } from '../../i18n/format.js';
import { base } from '../../theme/base.js';
import { CLOSE, icon } from '../../theme/icon.js';
import { MAX_REQUEST_BYTES } from '../../transports/limits.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import type { DraftOwner } from '../composer/draft-owner.js';
import { chipStyles, renderAttachment } from './chip.js';
import { isImage, readFile } from './read-file.js';
import { trayStyles } from './tray-styles.js';

const MAX_FILES = 10;
const MAX_FILE_BYTES = 20_000_000;

const bytesOf = ({ url, text }: Attachment): number => new Blob([JSON.stringify(url ?? text)]).size;

/**
 * The files of a draft or of a message that is being edited, and why any were refused.
 * @internal
 */
@define('wf-attachment-tray')
export class WfAttachmentTray extends WfConsumer {
  static override styles = [base, chipStyles, trayStyles];

  @property({ attribute: false }) owner!: Pick<DraftOwner, 'draft' | 'focus'>;
  @property({ attribute: false }) draft = EMPTY_DRAFT;

  /** They show until the draft or the conversation next changes. */
  @state() private refusals?: { reasons: string[]; draft: Draft; openCount?: number };

  /** The latest call of `add`, until it is done. Files join the draft in the order that they were given. */
  #adding?: Promise<boolean>;

  /** Resolves to whether every file joined the draft. None does once `openCount` has moved on. */
  async add(files: readonly File[], openCount: number | undefined): Promise<boolean> {
    const adding = this.#addAfter(this.#adding, files, openCount);
    this.#adding = adding;
    const areAllAdded = await adding;
    if (this.#adding === adding) this.#adding = undefined;
    return areAllAdded;
  }

  protected override watch(): unknown[] {
    return [this.#openCount];
  }

  protected override render(): TemplateResult {
    const files = this.draft.attachments.map((file) => this.#renderFile(file));
    const reasons = this.#currentReasons;
    return html`${files.length ? html`<ul class="chips tray">${files}</ul>` : nothing}
      ${reasons.length ? html`<p class="problems plain" role="alert" tabindex="0">${reasons.join('\n')}</p>` : nothing}`;
  }

  #renderFile(file: Attachment): TemplateResult {
    const labels = this.strings(attachmentLabels);
    return html`<li>
      ${renderAttachment(file, labels.image)}
      <button class="icon" aria-label=${labels.removeFile(file.name)} @click=${() => this.#remove(file)}>${icon(CLOSE)}</button>
    </li>`;
  }

  #remove(file: Attachment): void {
    const { draft } = this.owner;
    this.owner.draft = { ...draft, attachments: draft.attachments.filter((other) => other !== file) };
    this.owner.focus();
  }

  get #openCount(): number | undefined {
    return this.chat?.getSnapshot().openCount;
  }

  get #currentReasons(): string[] {
    const { reasons = [], draft, openCount } = this.refusals ?? {};
    return draft === this.owner.draft && openCount === this.#openCount ? reasons : [];
  }

  async #addAfter(earlier: Promise<boolean> | undefined, files: readonly File[], openCount?: number): Promise<boolean> {
    await earlier;
    const reasons = earlier ? [...this.#currentReasons] : [];
    for (const file of files) {
      const reason = await this.#addOne(file, openCount);
      if (reason) reasons.push(reason);
    }
    this.refusals = { reasons, draft: this.owner.draft, openCount };
    return !reasons.length && openCount === this.#openCount;
  }

  /** Resolves to why the file was refused, if it was. */
  async #addOne(file: File, openCount: number | undefined): Promise<string | undefined> {
    const { owner } = this;
    const { name } = file;
    const labels = this.strings(attachmentLabels);
    const { locale, maxRequestBytes = MAX_REQUEST_BYTES } = this.settings;
    const megabytes = (bytes: number): string => formatNumber(bytes / 1e6, locale, { style: 'unit', unit: 'megabyte' });
    const takesImages = this.chat?.getSnapshot().capabilities.attachments ?? true;

    if (owner.draft.attachments.length >= MAX_FILES) return labels.tooManyFiles(name, formatNumber(MAX_FILES, locale));
    if (file.size > MAX_FILE_BYTES) return labels.fileTooLarge(name, megabytes(MAX_FILE_BYTES));
    if (isImage(file) && !takesImages) return labels.imagesUnsupported(name);
    const read = await readFile(file);
    if (typeof read === 'string') return labels[read](name);
    if (openCount !== this.#openCount) return undefined;

    const attachments = [...owner.draft.attachments, read];
    const bytes = attachments.reduce((sum, attachment) => sum + bytesOf(attachment), 0);
    if (bytes > maxRequestBytes) return labels.filesTooLarge(name, megabytes(maxRequestBytes));
    owner.draft = { ...owner.draft, attachments };
    return undefined;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-attachment-tray': WfAttachmentTray;
  }
}
