import { css, html, nothing, type TemplateResult } from 'lit';
import type { Attachment, AttachmentPart, SourcePart } from '../../core/model.js';
import { attachmentLabels } from '../../i18n/en/attachments.js';
import { icon } from '../../theme/icon.js';
import type { WfElement } from '../base/element.js';

const FILE = 'M14 3H6v18h12V7zM14 3v4h4';

/** Links only to the web, and names the host, since the title is the model's word for it. */
function renderChip(lead: unknown, title: string | undefined, url = ''): TemplateResult {
  const address = /^https?:/i.test(url) ? URL.parse(url) : null;
  const words = html`${lead}<bdi>${title || address?.host || url}</bdi>`;
  return address
    ? html`<a class="chip" href=${address.href} title=${address.href} target="_blank" rel="noopener noreferrer">
        ${words}${title ? html`<bdi class="muted">${address.host}</bdi>` : nothing}
      </a>`
    : html`<span class="chip">${words}</span>`;
}

/** Only an image that carries its own bytes is drawn: fetching one could tell its host what the model read. */
export function renderAttachment(host: WfElement, { name, url, mediaType }: Attachment): TemplateResult {
  const alt = name || host.strings(attachmentLabels).image;
  if (url?.startsWith('data:image/')) return html`<img src=${url} alt=${alt} />`;
  return renderChip(icon(FILE), name || mediaType, url);
}

export function render(host: WfElement, parts: readonly (AttachmentPart | SourcePart)[]): TemplateResult {
  const files = parts.filter((part) => part.type === 'attachment');
  const sources = parts.filter((part) => part.type === 'source');
  const citation = ({ title, url }: SourcePart, index: number): TemplateResult =>
    html`<li>${renderChip(html`<span class="muted">${index + 1}</span>`, title, url)}</li>`;
  return html`${
    files.length
      ? html`<ul class="chips">${files.map((file) => html`<li>${renderAttachment(host, file)}</li>`)}</ul>`
      : nothing
  }
  ${
    sources.length
      ? html`<ol class="chips" aria-label=${host.strings(attachmentLabels).sources}>${sources.map(citation)}</ol>`
      : nothing
  }`;
}

export const chipStyles = css`
  .chips {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 6px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .user .chips {
    justify-content: end;
  }
  .chips li {
    max-inline-size: min(100%, 300px);
  }
  .chips img,
  .chip {
    display: flex;
    max-inline-size: 100%;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  .chips img {
    min-inline-size: 40px;
    block-size: 140px;
    object-fit: contain;
  }
  .chip {
    align-items: center;
    gap: 6px;
    padding: 4px 10px;
    color: inherit;
    font-size: 0.9em;
    text-decoration: none;
  }
  a.chip:hover {
    background: var(--_surface);
  }
  .chip bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
`;

export const styles = [chipStyles];
