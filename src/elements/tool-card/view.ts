import { html, nothing, type TemplateResult } from 'lit';
import type { Progress, ToolPart } from '../../core/model.js';
import { isAsking, isOpen } from '../../core/select.js';
import { formatDuration } from '../../i18n/duration.js';
import { toolLabels } from '../../i18n/en/tools.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHECK, CHEVRON, CLOSE, icon } from '../../theme/icon.js';
import { progressBar } from '../../theme/progress.js';
import { remembered } from '../base/memory.js';
import { lookUp } from '../base/portal.js';
import { escapeHidden } from '../data/hidden-characters.js';
import '../data/json-tree.js';
import { messageStyles } from '../transcript/message-styles.js';
import { renderParts } from '../transcript/parts.js';
import { hostDrawing } from './host-drawing.js';
import { cardStyles } from './styles.js';
import { summarize } from './summary.js';
import type { WfToolCard } from './tool-card.js';

export const styles = [disclosure, messageStyles, progressBar, cardStyles];

const ARC = 'M12 4a8 8 0 1 1-8 8';
const CLOCK = 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 8v4l2.5 2';
const DASH = 'M6 12h12';

const ICONS = {
  preparing: ARC,
  active: ARC,
  waiting: CLOCK,
  done: CHECK,
  failed: CLOSE,
  rejected: CLOSE,
  expired: CLOCK,
  skipped: DASH,
  unfinished: DASH,
  unknown: DASH,
};

export function render(host: WfToolCard, call: ToolPart): TemplateResult {
  const labels = host.strings(toolLabels);
  const open = remembered<boolean>(host, `${call.id} open`);
  const renderer = lookUp(host.settings.toolRenderers, call.name);
  const waits = isAsking(call) || call.approval?.status === 'lost';
  const state = call.state !== 'running' ? call.state : waits ? 'waiting' : 'active';
  const took = state === 'done' || state === 'failed' ? call.endedAt! - call.startedAt! : NaN;

  return html`<div class="card">
    <button class="head quiet" aria-expanded=${!!open.value} @click=${() => (open.value = !open.value)}>
      <span class="state ${state}">${icon(ICONS[state])}</span>
      <bdi class="name">${escapeHidden(call.name) || labels.tool}</bdi>
      <bdi class="summary">${summarize(call)}</bdi>
      <span class=${state === 'done' ? 'unseen' : 'figure'}>${labels[`${state}Tool`]}</span>
      ${took >= 0 ? html`<span class="figure">${formatDuration(took, host.settings.locale)}</span>` : nothing}
      <span class="chevron">${icon(CHEVRON)}</span>
    </button>
    ${call.progress && (isOpen(call) || open.value) ? renderProgress(call.progress, labels.progress) : nothing}
    ${call.error ? html`<wf-long-text class="failure" .text=${call.error} .key=${`${call.id} error`}></wf-long-text>` : nothing}
    ${open.value ? renderData(host, call) : nothing}
    ${call.parts?.length ? html`<div class="section row">${renderParts(host, call.parts)}</div>` : nothing}
    ${call.diff ? html`<wf-diff .diff=${call.diff}></wf-diff>` : nothing}
    ${renderer ? html`<slot class="section" ${hostDrawing(renderer, call)}></slot>` : nothing}
  </div>`;
}

function renderProgress({ step, total, message }: Progress, label: string): TemplateResult {
  const isKnown = Number.isFinite(step) && total! > 0;
  return html`<div class="progress muted">
    ${message ? html`<wf-long-text .text=${message.slice(0, 300)}></wf-long-text>` : nothing}
    <progress aria-label=${label} max=${isKnown ? total! : nothing} value=${isKnown ? step! : nothing}></progress>
  </div>`;
}

function renderData(host: WfToolCard, { id, argsText, output, outputText }: ToolPart): TemplateResult {
  const labels = host.strings(toolLabels);
  const section = (label: string, text: string | undefined, exact: boolean): unknown =>
    text
      ? html`<div class="section">
          <div class="caption">${label}</div>
          <wf-json .text=${text} .key=${`${id} ${exact}`} .exact=${exact}></wf-json>
        </div>`
      : nothing;
  const result = typeof output === 'string' ? output : (outputText ?? JSON.stringify(output));
  return html`${section(labels.arguments, argsText, true)}${section(labels.output, result, false)}`;
}
