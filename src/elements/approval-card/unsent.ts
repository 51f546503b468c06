import { html, nothing, type TemplateResult } from 'lit';
import { approvalLabels } from '../../i18n/en/approval.js';
import { copyButton } from '../base/copy-button.js';
import type { WfElement } from '../base/element.js';

/** What the visitor typed in one field. */
export interface Typed {
  readonly label: string;
  readonly text: string;
}

/** Gives back what was typed for an approval that ended without it. */
export function renderUnsent(host: WfElement, key: string, fields: readonly Typed[]): unknown {
  if (!fields.length) return nothing;
  const renderField = ({ label, text }: Typed, index: number): TemplateResult => {
    const copy = copyButton(host, `${key} ${index}`, () => text);
    return html`<div class="typed" role="group" aria-label=${label}>
      <b>${label}</b>${copy.outcome}${copy.button}
      <p class="plain">${text}</p>
    </div>`;
  };
  return html`<div class="unsent">${host.strings(approvalLabels).typedNotSent}${fields.map(renderField)}</div>`;
}
