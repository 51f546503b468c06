import { html, nothing } from 'lit';
import type { I18n } from '../i18n/translate.js';
import type { Step } from '../server/parse.js';

export function renderWorkflowProgress({ labels, formatNumber }: I18n, steps: readonly Step[]): unknown {
  if (!steps.length) return nothing;
  const completed = steps.filter(({ status }) => status === 'completed').length;
  const label = labels.stepsDone(formatNumber(completed), formatNumber(steps.length));
  return html`<progress aria-label=${label} title=${label} max=${steps.length} value=${completed}></progress>`;
}
