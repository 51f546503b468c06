// How a saved conversation joins what the controller already holds.
import type { Change } from '../core/changes.js';
import { hold, type ChatState } from '../core/state.js';
import type { ConversationFields, SavedConversation } from '../core/store.js';
import { pathTo } from '../core/tree.js';
import type { RowIndex } from './row-index.js';
import { decodeRows, headOf, isUnfinished, type Row } from './rows.js';

/** How many rows open a conversation: 50 to show, and the one before them. The rest follow once those have had time to show, or a request needs them. */
export const FIRST_PAGE = 51;
/** With fewer messages of the branch on show, the page is mostly other versions, and not worth showing alone. */
const LEAST_SHOWN = 10;

export const mayHaveOlder = ({ messages }: SavedConversation): boolean => messages.length >= FIRST_PAGE;

/** The rows of a page that is not the whole conversation, or undefined if it is too little to show. */
export function rowsOfPage({ messages }: SavedConversation): Row[] | undefined {
  // The first is left for later, since its parent may be the row before it.
  const rows = decodeRows(messages).slice(1);
  const headId = rows.at(-1)?.headId ?? rows.at(-1)?.message.id;
  return pathTo(rows, headId).length >= LEAST_SHOWN ? rows : undefined;
}

/**
 * The change that shows saved rows. With `follows`, the controller's own messages were sent before the read ended, and
 * go after the saved ones.
 */
export function mergeRows(rows: readonly Row[], index: RowIndex, state: ChatState, follows: boolean): Change {
  const { tree, messages, live, run } = state;
  const own = new Map(tree.map(({ message }) => [message.id, message]));
  const isReadingRun = run?.status === 'streaming' || run?.status === 'continuing';
  if (live && isReadingRun && !run.isElsewhere) own.set(live.id, live);
  const isOwn = ({ message }: Row): boolean => own.has(message.id);

  for (const row of rows.filter(isOwn)) index.note(row, own.get(row.message.id)!);
  const others = rows.filter((row) => !isOwn(row));
  const merge = index.absorb(others, [], state);
  const ownHeadId = messages.at(-1)?.id;
  const continuesOwnHead = merge.followed && merge.headId === ownHeadId;
  if (!ownHeadId || continuesOwnHead) return merge;

  const savedHeadId = headOf(others)?.message.id;
  const roots = follows ? tree.filter(({ message, parentId }) => !parentId && !index.has(message.id)) : [];
  const grafted = roots.map((node) => ({ ...node, parentId: savedHeadId }));
  const unfollowed = others
    .filter(({ message }) => isUnfinished(message))
    .map(({ message }) => index.nodeOf(message.id));
  const nodes = new Map([...merge.nodes, ...unfollowed, ...grafted].map((node) => [node.message.id, node]));
  return { type: 'merge', nodes: [...nodes.values()], headId: ownHeadId };
}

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
