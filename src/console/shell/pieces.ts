import { css, html, nothing, type TemplateResult } from 'lit';
import { messageOf } from '../../core/chat-error.js';
import type { WfElement } from '../../elements/base/element.js';
import { formatNumber } from '../../i18n/format.js';
import { icon } from '../../theme/icon.js';
import { progressBar } from '../../theme/progress.js';
import { serverLacks } from '../../transports/channel/rest.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words } from '../i18n/words.js';
import type { Workflow } from '../server/shapes.js';

export const iconButton = (path: string, label: string, run: () => unknown, expanded?: boolean): TemplateResult =>
  html`<button class="icon" aria-label=${label} title=${label} aria-expanded=${expanded ?? nothing} @click=${run}>
    ${icon(path)}
  </button>`;

/** What went wrong in the visitor's words, and then in the server's. */
export function renderFailure(host: WfElement, error: unknown): TemplateResult {
  const labels = words(host, shellLabels);
  return html`<div>
    <b>${serverLacks(error) ? labels.unsupported : labels.requestFailed}</b>
    <div class="muted plain">${messageOf(error).slice(0, 600)}</div>
  </div>`;
}

export function renderProgress(host: WfElement, { steps }: Workflow): unknown {
  const { locale } = host.settings;
  const done = steps.filter(({ status }) => status === 'completed').length;
  const label = words(host, shellLabels).stepsDone(formatNumber(done, locale), formatNumber(steps.length, locale));
  return steps.length
    ? html`<progress aria-label=${label} title=${label} max=${steps.length} value=${done}></progress>`
    : nothing;
}

const shared = css`
  b,
  h2,
  h3 {
    margin: 0;
    font-size: 1em;
    font-weight: 600;
  }
  ul,
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .grow {
    flex: 1;
    min-inline-size: 0;
  }
  .clipped {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  [tabindex='-1'] {
    outline: none;
  }
  .dot {
    flex: none;
    display: inline-block;
    border: 3.5px solid var(--_tone, color-mix(in srgb, var(--_text) 40%, var(--_background)));
    border-radius: 50%;
  }
  .good {
    --_tone: var(--_success);
  }
  .wary {
    --_tone: var(--_warning);
  }
  .bad {
    --_tone: var(--_danger);
  }
`;

export const pieceStyles = [shared, progressBar];
