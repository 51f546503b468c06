import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';

/** The provider's saved conversations. */
@define('wf-conversations')
export class WfConversations extends WfConsumer {}
