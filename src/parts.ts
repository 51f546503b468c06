// The elements that `wf-chat` loads lazily. Importing this defines them at once.
import './index.js';
import './elements/loading/agent.js';
import './elements/loading/reply.js';

export { WfStatus } from './elements/status/status.js';
export { WfToolCard } from './elements/tool-card/tool-card.js';
export { WfApprovalCard } from './elements/approval-card/approval-card.js';
export { WfReasoning } from './elements/reasoning/reasoning.js';
export { WfDiff } from './elements/diff/diff.js';
export { WfMarkdown } from './elements/markdown/markdown.js';
