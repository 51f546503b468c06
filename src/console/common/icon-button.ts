import { html, nothing, type TemplateResult } from 'lit';
import { icon } from '../../theme/icon.js';

/** Pass `isExpanded` for a button that shows and hides something. */
export function iconButton(path: string, label: string, onClick: () => void, isExpanded?: boolean): TemplateResult {
  return html`<button class="icon" aria-label=${label} title=${label} aria-expanded=${isExpanded ?? nothing} @click=${onClick}>
    ${icon(path)}
  </button>`;
}
