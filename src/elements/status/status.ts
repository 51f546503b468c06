import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { Lazy } from '../../platform/lazy.js';

const view = new Lazy(() => import('./view.js'));

/** One line on the connection and the session. It is empty for a transport that has neither. */
@define('wf-status')
export class WfStatus extends WfConsumer {
  protected override watch({ connection, session }: ChatState): unknown[] {
    return [connection, session];
  }

  protected override render(): unknown {
    const state = this.chat?.getSnapshot();
    return state?.connection && this.use(view)?.render(this, state);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-status': WfStatus;
  }
}
