import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ReasoningPart } from '../../core/model.js';
import { durationOf, latestReply } from '../../core/select.js';
import { newId, type ChatState } from '../../core/state.js';
import { formatDuration } from '../../i18n/duration.js';
import { reasoningLabels } from '../../i18n/en/reasoning.js';
import { base } from '../../theme/base.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { remembered } from '../base/memory.js';
import { rowStyles } from '../transcript/row.js';
import { reasoningStyles } from './styles.js';

type Reasoning = Partial<Pick<WfReasoning, 'text' | 'streaming' | 'duration' | 'key'>>;

const latest = (state: ChatState): ReasoningPart | undefined =>
  latestReply(state)?.parts.findLast((part) => part.type === 'reasoning');

/** A model's reasoning, folded. Inside a provider and without `text`, it shows that of the latest reply. */
@define('wf-reasoning')
export class WfReasoning extends WfConsumer {
  static override styles = [base, disclosure, rowStyles, reasoningStyles];

  /** The reasoning so far, as Markdown. */
  @property() text?: string;
  /** The model is still reasoning. */
  @property({ type: Boolean }) streaming = false;
  /** How long it took, in milliseconds. */
  @property({ type: Number }) duration?: number;
  /** @internal */
  @property({ attribute: false }) key?: string;

  // A `<think>` block comes with no id and no times, so the element has its own.
  readonly #ownKey = newId();
  readonly #ownTimes: { startedAt?: number; endedAt?: number } = {};

  protected override watch(state: ChatState): unknown[] {
    return this.text === undefined ? [latest(state)] : [];
  }

  protected override render(): unknown {
    const { text = '', streaming = false, duration, key = this.#ownKey } = this.#shown();
    if (!text && !streaming) return nothing;
    this.#ownTimes[streaming ? 'startedAt' : 'endedAt'] ??= Date.now();
    const open = remembered<boolean>(this, `${key} open`);
    const body = html`<div class="body"><wf-markdown .text=${text} .streaming=${streaming}></wf-markdown></div>`;
    return html`<button class="quiet" aria-expanded=${!!open.value} @click=${() => open.set(!open.value)}>
        <span class=${streaming ? 'activity' : ''}>${this.#title(streaming, duration || durationOf(this.#ownTimes))}</span>
        <span class="chevron">${icon(CHEVRON)}</span>
      </button>
      ${open.value ? body : nothing}`;
  }

  #shown(): Reasoning {
    const part = this.text === undefined && this.chat ? latest(this.chat.getSnapshot()) : undefined;
    return part ? { ...part, key: part.id, duration: durationOf(part) } : this;
  }

  #title(streaming: boolean, duration = 0): string {
    const labels = this.strings(reasoningLabels);
    if (streaming) return labels.reasoningNow;
    return duration > 0 ? labels.reasonedFor(formatDuration(duration, this.settings.locale)) : labels.reasoning;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-reasoning': WfReasoning;
  }
}
