import type { Decision } from '../core/model.js';
import type { ConversationChanges } from '../core/store.js';

/** What tabs on one key tell each other about a conversation. */
export type TabNote = { readonly id: string } & (
  | { readonly says: 'wrote'; readonly changes: ConversationChanges }
  /** `opened` asks who else is on the conversation, and `here` answers. */
  | { readonly says: 'opened' | 'here' | 'deleted' }
  /** From a tab that follows a run, to its owner. */
  | { readonly says: 'decide'; readonly replyId: string; readonly approvalId: string; readonly decision: Decision }
  | { readonly says: 'stop'; readonly replyId: string }
);
