import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ToolPart } from '../../core/model.js';
import { latestReply, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { Lazy } from '../../platform/lazy.js';

const view = new Lazy(() => import('./view.js'));

const latest = (state: ChatState): ToolPart | undefined => toolsOf(latestReply(state)?.parts).at(-1);

/** One call of a tool. Inside a provider and without `call`, it shows the last call of the latest reply. */
@define('wf-tool-card')
export class WfToolCard extends WfConsumer {
  @property({ attribute: false }) call?: ToolPart;

  protected override watch(state: ChatState): unknown[] {
    return this.call ? [] : [latest(state)];
  }

  protected override render(): unknown {
    const call = this.call ?? (this.chat && latest(this.chat.getSnapshot()));
    if (!call) return nothing;
    const plainly = (): unknown =>
      html`<p class="plain">${call.name} ${call.argsText} ${call.error ?? call.outputText ?? JSON.stringify(call.output)}</p>`;
    return this.use(view)?.render(this, call) ?? (view.isStalled ? plainly() : nothing);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-tool-card': WfToolCard;
  }
}
