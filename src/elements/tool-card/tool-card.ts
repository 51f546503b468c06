import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Progress, ToolPart } from '../../core/model.js';
import { durationOf, isAsking, isOpen, latestReply, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { formatDuration } from '../../i18n/duration.js';
import { toolLabels } from '../../i18n/en/tools.js';
import { base } from '../../theme/base.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHECK, CHEVRON, CLOSE, icon } from '../../theme/icon.js';
import { progressBar } from '../../theme/progress.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { remembered, type Remembered } from '../base/memory.js';
import { lookUp } from '../base/portal.js';
import { escapeHidden } from '../data/hidden-characters.js';
import '../data/json-tree.js';
import { hostDrawing } from './host-drawing.js';
import { cardStyles } from './styles.js';
import { summarize } from './summary.js';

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

const LONGEST_PROGRESS_MESSAGE = 300;

/** The call's state, with a running one told apart from one that waits for its approval. */
function shownState(call: ToolPart): keyof typeof ICONS {
  if (call.state !== 'running') return call.state;
  return isAsking(call) || call.approval?.status === 'lost' ? 'waiting' : 'active';
}

const latest = (state: ChatState): ToolPart | undefined => toolsOf(latestReply(state)?.parts).at(-1);

/** One call of a tool. Inside a provider and without `call`, it shows the last call of the latest reply. */
@define('wf-tool-card')
export class WfToolCard extends WfConsumer {
  static override styles = [base, disclosure, progressBar, cardStyles];

  @property({ attribute: false }) call?: ToolPart;

  protected override watch(state: ChatState): unknown[] {
    return this.call ? [] : [latest(state)];
  }

  protected override render(): unknown {
    const call = this.call ?? (this.chat && latest(this.chat.getSnapshot()));
    if (!call) return nothing;
    const { id, name, progress, error, parts, diff } = call;
    const open = remembered<boolean>(this, `${id} open`);
    const renderer = lookUp(this.settings.toolRenderers, name);
    return html`<div class="card">
      ${this.#renderHead(call, open)}
      ${progress && (isOpen(call) || open.value) ? this.#renderProgress(progress) : nothing}
      ${error ? html`<wf-long-text class="failure" .text=${error} .key=${`${id} error`}></wf-long-text>` : nothing}
      ${open.value ? this.#renderData(call) : nothing}
      ${parts?.length ? html`<wf-sub-agent class="section" .parts=${parts}></wf-sub-agent>` : nothing}
      ${diff ? html`<wf-diff .diff=${diff}></wf-diff>` : nothing}
      ${renderer ? html`<slot class="section" ${hostDrawing(renderer, call)}></slot>` : nothing}
    </div>`;
  }

  #renderHead(call: ToolPart, open: Remembered<boolean>): TemplateResult {
    const labels = this.strings(toolLabels);
    const state = shownState(call);
    const duration = state === 'done' || state === 'failed' ? durationOf(call) : undefined;
    return html`<button class="head quiet" aria-expanded=${!!open.value} @click=${() => open.set(!open.value)}>
      <span class="state ${state}">${icon(ICONS[state])}</span>
      <bdi class="name">${escapeHidden(call.name) || labels.tool}</bdi>
      <bdi class="summary">${summarize(call)}</bdi>
      <span class=${state === 'done' ? 'unseen' : 'figure'}>${labels[`${state}Tool`]}</span>
      ${duration === undefined ? nothing : html`<span class="figure">${formatDuration(duration, this.settings.locale)}</span>`}
      <span class="chevron">${icon(CHEVRON)}</span>
    </button>`;
  }

  #renderProgress({ step, total = 0, message }: Progress): TemplateResult {
    const isKnown = step !== undefined && total > 0;
    return html`<div class="progress muted">
      ${message ? html`<wf-long-text .text=${message.slice(0, LONGEST_PROGRESS_MESSAGE)}></wf-long-text>` : nothing}
      <progress aria-label=${this.strings(toolLabels).progress} max=${isKnown ? total : nothing} value=${isKnown ? step : nothing}></progress>
    </div>`;
  }

  #renderData({ id, argsText, output, outputText }: ToolPart): TemplateResult {
    const labels = this.strings(toolLabels);
    const section = (caption: string, text: string | undefined, kind: 'arguments' | 'output'): unknown => {
      if (!text) return nothing;
      return html`<div class="section data">
        <div class="caption">${caption}</div>
        <wf-json .text=${text} .key=${`${id} ${kind}`} .exact=${kind === 'arguments'}></wf-json>
      </div>`;
    };
    const result = typeof output === 'string' ? output : (outputText ?? JSON.stringify(output));
    return html`${section(labels.arguments, argsText, 'arguments')}${section(labels.output, result, 'output')}`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-tool-card': WfToolCard;
  }
}
