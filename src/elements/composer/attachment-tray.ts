import { css, html, nothing } from 'lit';
import type { Attachment, Draft } from '../../core/model.js';
import { attachmentLabels } from '../../i18n/en/attachments.js';
import { formatNumber } from '../../i18n/format.js';
import { CLOSE, icon } from '../../theme/icon.js';
import { chipStyles, renderAttachment } from '../transcript/chips.js';
import type { WfComposer } from './composer.js';
import { isImage, readFile } from './read-file.js';

const MAX_FILES = 10;
const MAX_FILE_BYTES = 20_000_000;

const weigh = ({ url, text }: Attachment): number => new Blob([JSON.stringify(url ?? text)]).size;

/** The draft's files, and why any were refused. */
export class AttachmentTray {
  /** Files join the draft in the order that they were given. */
  #last?: Promise<boolean>;
  /** They show until the draft or the conversation next changes. */
  #problems?: { lines: string[]; draft: Draft; conversation?: string };

  constructor(private readonly host: WfComposer) {}

  /** Resolves to whether every file joined the draft of `conversation`. None joins another's. */
  add(files: readonly File[], conversation: string | undefined): Promise<boolean> {
    const previous = this.#last;
    const adding = Promise.resolve(previous).then(async () => {
      const lines = previous ? this.#shownProblems : [];
      for (const file of files) {
        const problem = await this.#addOne(file, conversation);
        if (problem) lines.push(problem);
      }
      if (this.#last === adding) this.#last = undefined;
      this.#problems = { lines, draft: this.host.draft, conversation };
      this.host.requestUpdate();
      return !lines.length && conversation === this.#conversation;
    });
    return (this.#last = adding);
  }

  render(): unknown {
    const { host } = this;
    const labels = host.strings(attachmentLabels);
    const { attachments } = host.draft;
    const remove = (file: Attachment): void => {
      host.draft = { ...host.draft, attachments: attachments.filter((other) => other !== file) };
      host.focus();
    };
    const item = (file: Attachment): unknown =>
      html`<li>
        ${renderAttachment(host, file)}
        <button class="icon" aria-label=${labels.removeFile(file.name)} @click=${() => remove(file)}>${icon(CLOSE)}</button>
      </li>`;
    const problems = this.#shownProblems;
    return html`${attachments.length ? html`<ul class="chips tray">${attachments.map(item)}</ul>` : nothing}
      ${problems.length ? html`<p class="problems plain" role="alert" tabindex="0">${problems.join('\n')}</p>` : nothing}`;
  }

  get #conversation(): string | undefined {
    return this.host.chat?.getSnapshot().id;
  }

  get #shownProblems(): string[] {
    const { lines = [], draft, conversation } = this.#problems ?? {};
    return draft === this.host.draft && conversation === this.#conversation ? lines : [];
  }

  /** Resolves to why the file was refused, if it was. */
  async #addOne(file: File, conversation: string | undefined): Promise<string | undefined> {
    const { host } = this;
    const { name } = file;
    const labels = host.strings(attachmentLabels);
    const { locale, maxRequestBytes = 8_000_000 } = host.settings;
    const megabytes = (bytes: number): string => formatNumber(bytes / 1e6, locale, { style: 'unit', unit: 'megabyte' });
    const takesImages = host.chat?.getSnapshot().capabilities.attachments ?? true;

    if (host.draft.attachments.length >= MAX_FILES) return labels.tooManyFiles(name, formatNumber(MAX_FILES, locale));
    if (file.size > MAX_FILE_BYTES) return labels.fileTooLarge(name, megabytes(MAX_FILE_BYTES));
    if (isImage(file) && !takesImages) return labels.imagesUnsupported(name);
    const read = await readFile(file);
    if (typeof read === 'string') return labels[read](name);
    if (conversation !== this.#conversation) return undefined;

    const attachments = [...host.draft.attachments, read];
    const bytes = attachments.reduce((sum, attachment) => sum + weigh(attachment), 0);
    if (bytes > maxRequestBytes) return labels.filesTooLarge(name, megabytes(maxRequestBytes));
    host.draft = { ...host.draft, attachments };
    return undefined;
  }
}

export const attachmentTray = (host: WfComposer): AttachmentTray => new AttachmentTray(host);

export const styles = [
  chipStyles,
  css`
    .tray,
    .problems {
      inline-size: 100%;
      margin: 0;
      padding: 6px 8px 2px;
    }
    .tray {
      max-block-size: 150px;
      gap: 12px;
      overflow: auto;
    }
    .tray li {
      position: relative;
    }
    .tray img,
    .tray .chip {
      block-size: 56px;
    }
    .tray img {
      inline-size: 56px;
      object-fit: cover;
    }
    .tray .chip {
      padding-inline-end: 24px;
    }
    .tray button {
      position: absolute;
      inset-block-start: -6px;
      inset-inline-end: -8px;
      inline-size: 24px;
      min-block-size: 24px;
      border-color: var(--_border);
      border-radius: 50%;
      background: var(--_background);
    }
    .tray button svg {
      scale: 0.8;
    }
    .problems {
      max-block-size: 96px;
      overflow: auto;
      color: var(--_danger);
      font-size: 0.867em;
    }
  `,
];
