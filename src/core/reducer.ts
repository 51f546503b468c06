import type { Change, Merge, Moment } from './changes.js';
import type { Message, NewPart, QueuedMessage } from './model.js';
import { adoptReply, reduceRun } from './reduce-run.js';
import { append, EMPTY_DRAFT, hold, leaveBranch, type ChatState, type Conversation } from './state.js';
import { branchIds, pathThrough, pathTo, treeOf } from './tree.js';

const DEFAULT_CAPABILITIES = { rewrite: true, attachments: true };

export const makeMessage = (id: string, role: Message['role'], parts: readonly NewPart[]): Message => ({
  id,
  role,
  parts: parts.map((part, index) => ({ ...part, id: `${id}.${index}` })),
});

export function reduce(state: ChatState, change: Change, moment: Moment): ChatState {
  switch (change.type) {
    case 'open': {
      const { conversation, isNamed } = change;
      const { isSaved } = state;
      const isLoading = isSaved && !!conversation.id;
      return { ...openState(conversation, moment), openCount: (state.openCount ?? 0) + 1, isNamed, isSaved, isLoading };
    }
    case 'saving':
      return { ...state, isSaved: change.isSaved, isLoading: change.isSaved };
    case 'identify':
      return { ...state, id: change.id };
    case 'loading':
      return { ...state, isLoading: change.isLoading };
    case 'merge':
      return merge(state, change);
    case 'show-version':
      return showVersion(state, change.id);
    case 'draft':
      return { ...state, draft: change.draft };
    case 'queue':
      return { ...state, queue: change.queue };
    case 'new-transport': {
      const unknown = { session: {}, connection: undefined, activity: undefined, hasOlder: undefined };
      return { ...state, ...unknown, capabilities: DEFAULT_CAPABILITIES, queue: hold(state.queue) };
    }
    case 'activity':
      return { ...state, activity: change.activity };
    case 'connection':
      return { ...state, connection: change.connection };
    case 'capabilities':
      return { ...state, capabilities: { ...state.capabilities, ...change.capabilities } };
    case 'session':
      return { ...state, session: { ...state.session, ...change.session } };
    case 'history':
      return { ...replaceBranch(state, change.messages), hasOlder: change.hasOlder };
    case 'part':
      if (state.live) return reduceRun(state, change, moment);
      return append(state, { ...makeMessage(moment.newId(), 'assistant', [change.part]), createdAt: moment.now });
    default:
      return reduceRun(state, change, moment);
  }
}

/** The state of a conversation that has just been opened. An unfinished last reply becomes the live one. */
export function openState(conversation: Conversation, moment: Moment): ChatState {
  const { id = moment.newId(), messages = [], draft = EMPTY_DRAFT, queue = [], session = {} } = conversation;
  const wholeTree = treeOf(messages);
  // A message that carried its other versions is a copy in the tree.
  const path = wholeTree.length === messages.length ? messages : pathTo(wholeTree, messages.at(-1)?.id);
  const state = { id, draft, queue: hold(queue), session, capabilities: DEFAULT_CAPABILITIES };
  const last = path.at(-1);
  if (last?.status !== 'streaming' && last?.status !== 'waiting') return { ...state, tree: wholeTree, messages: path };
  const tree = wholeTree.filter(({ message }) => message !== last);
  return adoptReply({ ...state, tree, messages: path.slice(0, -1) }, last, moment);
}

function merge(state: ChatState, { nodes, removedIds = [], headId, followed }: Merge): ChatState {
  const run = followed && { ...followed.run, isElsewhere: true };
  const isOnlyGrowth = run && followed.reply.id === state.live?.id && !nodes.length && !removedIds.length;
  if (isOnlyGrowth && headId === state.messages.at(-1)?.id) return { ...state, live: followed.reply, run };
  const replaced = new Set([...removedIds, ...nodes.map(({ message }) => message.id), followed?.reply.id]);
  const tree = state.tree.filter(({ message }) => !replaced.has(message.id)).concat(nodes);
  // The other tab may have sent a message that this one also holds.
  const queue = withoutSent(state.queue, replaced);
  const ownHeadId = state.messages.at(-1)?.id;
  const keepsRun = state.run && !followed && !replaced.has(state.live!.id);
  if (keepsRun) return { ...state, tree, queue, messages: pathTo(tree, headId ?? ownHeadId) };
  const messages = followed ? pathTo(tree, headId) : pathThrough(tree, headId ?? ownHeadId);
  const hasEndedBadly = state.live && !followed && messages.at(-1)?.status !== 'done';
  const failedAttempt = !followed && messages.at(-1)?.id === ownHeadId ? state.failedAttempt : undefined;
  const shown = { tree, messages, live: followed?.reply, run, failedAttempt };
  return { ...state, ...shown, queue: hasEndedBadly ? hold(queue) : queue };
}

const withoutSent = (queue: readonly QueuedMessage[], sentIds: Set<unknown>): readonly QueuedMessage[] =>
  queue.some(({ id }) => sentIds.has(id)) ? queue.filter(({ id }) => !sentIds.has(id)) : queue;

/** Shows the branch through a message, as far as possible as the visitor last saw it. */
function showVersion(state: ChatState, id: string): ChatState {
  const branch = branchIds(state.tree, id);
  const lastSeen = state.earlierHeadIds?.findLast((headId) => branch.has(headId));
  return leaveBranch(state, pathThrough(state.tree, lastSeen ?? id));
}

/** Puts `messages` in place of the branch on show. Other versions stay, as long as their parent does. */
function replaceBranch(state: ChatState, messages: readonly Message[]): ChatState {
  const replaced = new Set([...state.messages, ...messages].map(({ id }) => id));
  const tree = treeOf(messages);
  const parents = new Set<string | undefined>([undefined, ...messages.map(({ id }) => id)]);
  for (const node of state.tree) {
    if (replaced.has(node.message.id) || !parents.has(node.parentId)) continue;
    tree.push(node);
    parents.add(node.message.id);
  }
  return { ...state, tree, messages };
}
