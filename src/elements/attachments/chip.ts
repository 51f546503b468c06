import { css, html, type TemplateResult } from 'lit';
import type { Attachment } from '../../core/model.js';
import { parseUrl } from '../../platform/url.js';
import { icon } from '../../theme/icon.js';

const FILE = 'M14 3H6v18h12V7zM14 3v4h4';

/** Links only to the web, and names the host, since the title is the model's word for it. */
export function renderChip(lead: unknown, title: string | undefined, url = ''): TemplateResult {
  const address = /^https?:/i.test(url) ? parseUrl(url) : undefined;
  const words = html`${lead}<bdi>${title || address?.host || url}</bdi>`;
  if (!address) return html`<span class="chip">${words}</span>`;
  return html`<a class="chip" href=${address.href} title=${address.href} target="_blank" rel="noopener noreferrer">
    ${words}${title && html`<bdi class="muted">${address.host}</bdi>`}
  </a>`;
}

/** Only an image that carries its own bytes is drawn: fetching one could tell its host what the model read. */
export function renderAttachment({ name, url, mediaType }: Attachment, unnamed: string): TemplateResult {
  if (url?.startsWith('data:image/')) return html`<img src=${url} alt=${name || unnamed} />`;
  return renderChip(icon(FILE), name || mediaType, url);
}

export const chipStyles = css`
  .chips {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    justify-content: inherit;
    gap: 6px;
    margin: 0;
    padding: 0;
    list-style: none;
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
