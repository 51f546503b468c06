import '../composer/queue.js';
import '../markdown/markdown.js';
import '../message-list/message-list.js';
import '../parts/sub-agent.js';
import '../reasoning/reasoning.js';
import '../status/status.js';

export { CommandMenu } from '../composer/command-menu.js';
export { announce, announceVersion } from '../provider/announce.js';
