import { isServer } from 'lit';
import { loadPartsOnUse } from './elements/loading/load-on-use.js';

// Providers come first, so that parts already in the page find theirs when they upgrade.
export { WfProvider } from './elements/provider/provider.js';
export { WfChat } from './elements/chat/chat.js';
export { WfTranscript } from './elements/transcript/transcript.js';
export { WfComposer } from './elements/composer/composer.js';
export type { WfStatus } from './elements/status/status.js';
export type { WfToolCard } from './elements/tool-card/tool-card.js';
export type { WfApprovalCard } from './elements/approval-card/approval-card.js';
export type { WfReasoning } from './elements/reasoning/reasoning.js';
export type { WfDiff } from './elements/diff/diff.js';
export type { WfMarkdown } from './elements/markdown/markdown.js';

export * from './core/index.js';
export { chatContext } from './elements/base/context.js';
export type {
  Command,
  FenceRenderer,
  JsonSchema,
  MessageAction,
  Renderer,
  ToolRenderer,
} from './elements/base/context.js';
export type { Labels } from './i18n/labels.js';
export type * from './elements/base/events.generated.js';

if (!isServer) loadPartsOnUse();
