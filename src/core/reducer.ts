import type { ChatEvent } from './events.js';
import type { Draft, Message, NewPart, QueuedMessage, ToolPart } from './model.js';
import { closeText, mapTools, reduceParts } from './reduce-parts.js';
import { abandonTool, changeApproval } from './reduce-tool.js';
import { toolAsking, toolsOf } from './select.js';
import { EMPTY_DRAFT, type ChatState, type Conversation } from './state.js';

/** What the visitor can do to the state, beside what a transport can say. */
export type Change =
  | ChatEvent
  /** Puts `message` after the first `keep` messages and opens its reply. */
  | { readonly type: 'ask'; readonly message: Message; readonly keep: number }
  | { readonly type: 'draft'; readonly draft: Draft }
  | { readonly type: 'queue'; readonly queue: readonly QueuedMessage[] };

/** The outside world, passed in so that the reducer stays pure. */
export interface Moment {
  readonly now: number;
  newId(): string;
}

export const makeMessage = (id: string, role: Message['role'], parts: readonly NewPart[]): Message => ({
  id,
  role,
  parts: parts.map((part, index) => ({ ...part, id: `${id}.${index}` })),
});

export function reduce(state: ChatState, change: Change, moment: Moment): ChatState {
  const { live } = state;
  const { now } = moment;
  const newReply = (): Message => ({ id: moment.newId(), role: 'assistant', parts: [], createdAt: now });
  const withLive = (changes: Partial<Message>): ChatState => ({ ...state, live: { ...live!, ...changes } });

  switch (change.type) {
    case 'ask': {
      const messages = [...state.messages.slice(0, change.keep), change.message];
      return { ...state, messages, live: { ...newReply(), status: 'streaming' } };
    }
    case 'draft':
      return { ...state, draft: change.draft };
    case 'queue':
      return { ...state, queue: change.queue };
    case 'activity':
      return { ...state, activity: change.activity };
    case 'connection':
      return { ...state, connection: change.connection };
    case 'capabilities':
      return { ...state, capabilities: { ...state.capabilities, ...change.capabilities } };
    case 'session':
      return { ...state, session: { ...state.session, ...change.session } };
    case 'history':
      return { ...state, messages: change.messages, hasOlder: change.hasOlder };
    case 'run-start':
      return { ...state, live: { ...(live ?? newReply()), status: 'streaming' } };
  }

  if (!live) {
    if (change.type !== 'part') return state;
    const alone = { ...makeMessage(moment.newId(), 'assistant', [change.part]), createdAt: now };
    return { ...state, messages: [...state.messages, alone] };
  }

  switch (change.type) {
    case 'usage':
      return withLive({ usage: change.usage });
    case 'wire':
      return withLive({ wire: change.wire });
    case 'approval-update': {
      const asking = toolAsking(live, change.id);
      const update = (tool: ToolPart): ToolPart =>
        tool.id === asking?.id ? changeApproval(tool, change.changes, now) : tool;
      return withLive({ parts: mapTools(live.parts, update) });
    }
    case 'run-end':
      return change.outcome === 'waiting'
        ? withLive({ status: 'waiting', parts: closeText(live.parts, now) })
        : finishReply(state, live, change.outcome, now);
    default:
      return withLive({ parts: reduceParts(live.parts, change, live.id, now) });
  }
}

function finishReply(state: ChatState, live: Message, outcome: 'stopped' | undefined, now: number): ChatState {
  const status = outcome ?? (live.parts.some((part) => part.type === 'error') ? 'failed' : 'done');
  const parts = mapTools(closeText(live.parts, now), (tool) =>
    abandonTool(tool.parts ? { ...tool, parts: closeText(tool.parts, now) } : tool, status, live.status === 'waiting'),
  );
  return {
    ...state,
    messages: [...state.messages, { ...live, status, parts }],
    live: undefined,
    activity: undefined,
    queue: status === 'done' ? state.queue : hold(state.queue),
  };
}

export const hold = (queue: readonly QueuedMessage[]): QueuedMessage[] =>
  queue.map((item) => ({ ...item, held: true }));

/** The state of a conversation that has just been opened. A reply saved in mid-stream was cut off. */
export function openState(conversation: Conversation, moment: Moment): ChatState {
  const { id = moment.newId(), messages = [], draft = EMPTY_DRAFT, queue = [], session = {} } = conversation;
  const capabilities = { rewrite: true, attachments: true };
  const state: ChatState = { id, messages, draft, queue: hold(queue), session, capabilities };
  const live = messages.at(-1);
  if (live?.status !== 'streaming' && live?.status !== 'waiting') return state;
  const resumed: ChatState = { ...state, messages: messages.slice(0, -1), live };
  return interruption(live).reduce((next, event) => reduce(next, event, moment), resumed);
}

/** What becomes of a reply when its transport goes away: a run is cut off, and a decision in flight is asked again. */
export function interruption(live: Message | undefined): ChatEvent[] {
  if (live?.status === 'streaming')
    return [{ type: 'part', part: { type: 'error', code: 'cutOff' } }, { type: 'run-end' }];
  return toolsOf(live?.parts).flatMap(({ approval }) =>
    approval?.status === 'sending'
      ? { type: 'approval-update', id: approval.id, changes: { status: 'open', decision: undefined } }
      : [],
  );
}
