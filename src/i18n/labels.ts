import type { approvalLabels } from './en/approval.js';
import type { attachmentLabels } from './en/attachments.js';
import type { chatLabels } from './en/chat.js';
import type { commandLabels } from './en/commands.js';
import type { conversationLabels } from './en/conversations.js';
import type { launcherLabels } from './en/launcher.js';
import type { diffLabels } from './en/diff.js';
import type { markdownLabels } from './en/markdown.js';
import type { queueLabels } from './en/queue.js';
import type { reasoningLabels } from './en/reasoning.js';
import type { statusLabels } from './en/status.js';
import type { toolLabels } from './en/tools.js';
import type { transcriptLabels } from './en/transcript.js';

/** Every string that the chat shows. Variable text is a function. */
export type Labels = typeof approvalLabels &
  typeof attachmentLabels &
  typeof chatLabels &
  typeof commandLabels &
  typeof conversationLabels &
  typeof launcherLabels &
  typeof diffLabels &
  typeof markdownLabels &
  typeof queueLabels &
  typeof reasoningLabels &
  typeof statusLabels &
  typeof toolLabels &
  typeof transcriptLabels;
