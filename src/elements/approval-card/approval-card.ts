import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { Decision, ToolPart } from '../../core/model.js';
import { isAsking, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { Lazy } from '../../platform/lazy.js';

const view = new Lazy(() => import('./view.js'));

/**
 * Asks whether a tool may run, and then shows the outcome. Inside a provider and without `call`, it shows every
 * approval that is open.
 *
 * @fires {CustomEvent<{ id: string; decision: Decision }>} wf-decision - The visitor decided. Alone, the card then waits for a `call` with a new `approval`.
 */
@define('wf-approval-card')
export class WfApprovalCard extends WfConsumer {
  /** A call that has an `approval`. */
  @property({ attribute: false }) call?: ToolPart;

  /** @internal */
  get asking(): ToolPart[] {
    return toolsOf(this.chat?.getSnapshot().live?.parts).filter(isAsking);
  }

  /** @internal */
  decide(decision: Decision): void {
    const { id } = this.call!.approval!;
    this.chat?.decide(id, decision);
    this.emit('wf-decision', { id, decision });
  }

  protected override watch({ live }: ChatState): unknown[] {
    return this.call ? [isAsking(this.call) && this.asking.length] : [live?.parts];
  }

  protected override render(): unknown {
    const { call } = this;
    if (!call) return this.asking.map((open) => html`<wf-approval-card .call=${open}></wf-approval-card>`);
    if (!call.approval) return nothing;
    const drawn = this.use(view)?.render(this, call, call.approval);
    if (drawn || !view.isStalled || call.approval.status !== 'open') return drawn;
    // Without the view the arguments cannot be shown safely, so the only answer on offer is no.
    return html`<p class="plain">${call.name} ${call.argsText}</p>
      <button @click=${() => this.decide({ type: 'reject' })}>${this.strings(chatLabels).reject}</button>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-approval-card': WfApprovalCard;
  }
}
