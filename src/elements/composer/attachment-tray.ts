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
  /** Set while files are being read, so that Send can wait for them. */
  reading?: Promise<void>;
  #problems: string[] = [];
  /** The problems show until the draft next changes. */
  #problemsOf?: Draft;

  constructor(private readonly host: WfComposer) {}

  add(files: readonly File[]): void {
    if (!files.length) return;
    const reading = Promise.resolve(this.reading).then(async () => {
      const problems: string[] = [];
      for (const file of files) problems.push((await this.#addOne(file)) ?? '');
      this.#problems = problems.filter(Boolean);
      this.#problemsOf = this.host.draft;
      if (this.reading === reading) this.reading = undefined;
      this.host.requestUpdate();
    });
    this.reading = reading;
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
    const problems = this.#problemsOf === host.draft ? this.#problems : [];
    return html`${attachments.length ? html`<ul class="chips tray">${attachments.map(item)}</ul>` : nothing}
      ${problems.length ? html`<p class="problems plain" role="alert">${problems.join('\n')}</p>` : nothing}`;
  }

  /** Resolves to why the file was refused, if it was. */
  async #addOne(file: File): Promise<string | undefined> {
    const { host } = this;
    const { name } = file;
    const labels = host.strings(attachmentLabels);
    const { locale, maxRequestBytes = 8_000_000 } = host.settings;
    const megabytes = (bytes: number): string => formatNumber(bytes / 1e6, locale, { style: 'unit', unit: 'megabyte' });
    const before = host.chat?.getSnapshot();

    if (host.draft.attachments.length >= MAX_FILES) return labels.tooManyFiles(name, formatNumber(MAX_FILES, locale));
    if (file.size > MAX_FILE_BYTES) return labels.fileTooLarge(name, megabytes(MAX_FILE_BYTES));
    if (isImage(file) && before?.capabilities.attachments === false) return labels.imagesUnsupported(name);
    const read = await readFile(file);
    if (typeof read === 'string') return labels[read](name);
    if (host.chat?.getSnapshot().id !== before?.id) return undefined;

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
      color: var(--_danger);
      font-size: 0.867em;
    }
  `,
];
