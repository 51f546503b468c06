import type { Change } from '../core/changes.js';
import { hold, type ChatState } from '../core/state.js';
import type { ConversationFields } from '../core/store.js';

/** The changes that put a saved draft, queue and session in front of what the visitor has written since. */
export function mergeFields(fields: ConversationFields, state: ChatState, withUnsent: boolean): Change[] {
  const { draftText = '', draftAttachments = [], queue = [], sessionId } = fields;
  const session: Change[] = sessionId && !state.session.id ? [{ type: 'session', session: { id: sessionId } }] : [];
  if (!withUnsent) return session;

  const ownFiles = new Set(state.draft.attachments.map((file) => JSON.stringify(file)));
  const draft = {
    text: [...new Set([draftText, state.draft.text])].filter(Boolean).join('\n'),
    attachments: draftAttachments.filter((file) => !ownFiles.has(JSON.stringify(file))).concat(state.draft.attachments),
  };
  const knownIds = new Set([...state.queue, ...state.messages].map(({ id }) => id));
  const savedQueue = hold(queue.filter(({ id }) => !knownIds.has(id)));
  return [...session, { type: 'draft', draft }, { type: 'queue', queue: savedQueue.concat(state.queue) }];
}
