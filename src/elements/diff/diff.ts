import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { Diff } from '../../core/model.js';
import { toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { Lazy } from '../../platform/lazy.js';

const view = new Lazy(() => import('./view.js'));

const SIGNS = { add: '+ ', del: '- ', context: '  ' };

function latest({ messages, live }: ChatState): Diff | undefined {
  for (let at = messages.length; at >= 0; at--) {
    const diff = toolsOf((messages[at] ?? live)?.parts).findLast((tool) => tool.diff)?.diff;
    if (diff) return diff;
  }
}

/**
 * A file's changes, unified or side by side. Inside a provider and without `diff`, it shows the latest.
 *
 * @cssprop --wf-diff-height - The height past which the lines scroll. Default: 420px.
 */
@define('wf-diff')
export class WfDiff extends WfConsumer {
  /** The file's path and lines. */
  @property({ attribute: false }) diff?: Diff;
  /** The layout until the visitor picks one. By default the element's width decides. */
  @property() layout?: 'unified' | 'split';

  protected override watch(state: ChatState): unknown[] {
    // The live reply apart, so that a token costs no search through the history.
    return this.diff ? [] : [state.messages, latest({ ...state, messages: [] })];
  }

  protected override render(): unknown {
    const diff = this.diff ?? (this.chat && latest(this.chat.getSnapshot()));
    if (!diff) return nothing;
    const drawn = this.use(view)?.render(this, diff);
    if (drawn || !view.isStalled) return drawn;
    const lines = diff.lines.map(({ kind, text }) => SIGNS[kind] + text);
    return html`<div class="plain">${[diff.path, ...lines, diff.truncated ? '…' : ''].join('\n')}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-diff': WfDiff;
  }
}
