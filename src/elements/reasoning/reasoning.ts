import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ReasoningPart } from '../../core/model.js';
import { latestReply } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { Lazy } from '../../platform/lazy.js';

const view = new Lazy(() => import('./view.js'));

const latest = (state: ChatState): ReasoningPart | undefined =>
  latestReply(state)?.parts.findLast((part) => part.type === 'reasoning');

/** A model's reasoning, folded. Inside a provider and without `text`, it shows that of the latest reply. */
@define('wf-reasoning')
export class WfReasoning extends WfConsumer {
  /** The reasoning so far, as Markdown. */
  @property() text?: string;
  /** The model is still reasoning. */
  @property({ type: Boolean }) streaming = false;
  /** How long it took, in milliseconds. */
  @property({ type: Number }) duration?: number;
  /** @internal */
  @property({ attribute: false }) key?: string;

  protected override watch(state: ChatState): unknown[] {
    return this.text === undefined ? [latest(state)] : [];
  }

  protected override render(): unknown {
    const part = this.text === undefined && this.chat ? latest(this.chat.getSnapshot()) : undefined;
    const shown = part ? { ...part, key: part.id, duration: part.endedAt! - part.startedAt! } : this;
    if (!shown.text && !shown.streaming) return nothing;
    return (
      this.use(view)?.render(this, shown) ??
      (view.isStalled ? html`<div class="plain muted">${shown.text}</div>` : nothing)
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-reasoning': WfReasoning;
  }
}
