import type { Draft, ErrorPart, Message, QueuedMessage } from './model.js';
import type { Run } from './run.js';
import type { Tree } from './tree.js';

/** What a transport can do. Elements offer just that. */
export interface Capabilities {
  /** The client owns the history, so Retry, Regenerate and editing are possible. */
  readonly rewrite: boolean;
  /** Images can be sent. */
  readonly attachments: boolean;
  /** The modes that the `mode` action takes. */
  readonly modes?: readonly string[];
  /** The `model` and `rollback` actions work. */
  readonly switchModel?: boolean;
  readonly rollback?: boolean;
}

/** What a server that keeps the conversation says about it. A missing figure is unknown. */
export interface Session {
  readonly id?: string;
  readonly mode?: string;
  readonly provider?: string;
  readonly model?: string;
  readonly turn?: number;
  readonly maxTurns?: number;
  readonly contextUsed?: number;
  readonly contextLimit?: number;
  /** From 0 to 100. */
  readonly cacheHitRate?: number;
  readonly workflow?: string;
  readonly workflowStep?: string;
}

export type ConnectionState = 'connecting' | 'open' | 'reconnecting';

/** What the agent is doing that the reply itself cannot show. */
export type Activity = 'compressing' | 'stopping' | 'resuming';

export interface ChatState {
  /** The conversation's id. */
  readonly id: string;
  /** Goes up each time a conversation is opened, even under the same id. It stays when the one on show takes another id. */
  readonly openCount?: number;
  /** Every finished message, in every version. */
  readonly tree: Tree;
  /** The branch on show, which is the history. Its last message is the head. It keeps its identity while a reply streams. */
  readonly messages: readonly Message[];
  /** The reply under way. It follows the head. */
  readonly live?: Message;
  /** Present whenever `live` is. */
  readonly run?: Run;
  /** The reply of the last run to end here, even one that gave nothing and so is not in the tree. */
  readonly lastReply?: Message;
  /** Retry, Regenerate or an edit failed before any content, so what it was to replace is on show again. */
  readonly failedAttempt?: { readonly questionId: string; readonly error: ErrorPart };
  /** The heads of the branches that the visitor has switched away from, latest last. */
  readonly earlierHeadIds?: readonly string[];
  /** The host chose the id, so a server may know the conversation even while the chat is empty. */
  readonly isNamed?: boolean;
  /** A store keeps the conversations. */
  readonly isSaved?: boolean;
  /** A saved copy is being read. Requests wait for it. */
  readonly isLoading?: boolean;
  readonly draft: Draft;
  readonly queue: readonly QueuedMessage[];
  readonly capabilities: Capabilities;
  readonly session: Session;
  /** Set only by transports that hold a connection. */
  readonly connection?: ConnectionState;
  readonly activity?: Activity;
  /** The server has earlier messages, which `loadOlder()` fetches. */
  readonly hasOlder?: boolean;
}

export type RunningState = ChatState & Required<Pick<ChatState, 'live' | 'run'>>;

/** The part of the state worth saving, with a reply under way as the last message. */
export type Conversation = Partial<Pick<ChatState, 'id' | 'messages' | 'draft' | 'queue' | 'session'>>;

/** Adds a message after the head. */
export const append = (state: ChatState, message: Message, parentId = state.messages.at(-1)?.id): ChatState => ({
  ...state,
  tree: [...state.tree, { message, parentId }],
  messages: [...state.messages, message],
});

/** Shows other messages, and remembers where the branch that was on show ended. */
export function leaveBranch(state: ChatState, messages: readonly Message[]): ChatState {
  const headId = state.messages.at(-1)!.id;
  const others = state.earlierHeadIds?.filter((id) => id !== headId) ?? [];
  return { ...state, messages, earlierHeadIds: [...others, headId], failedAttempt: undefined };
}

export const withRun = (state: RunningState, run: Partial<Run>, live?: Partial<Message>): RunningState => ({
  ...state,
  run: { ...state.run, ...run },
  live: live ? { ...state.live, ...live } : state.live,
});

/** Makes queued messages wait for the visitor. */
export const hold = (queue: readonly QueuedMessage[]): readonly QueuedMessage[] =>
  queue.every(({ held }) => held) ? queue : queue.map((item) => ({ ...item, held: true }));

export const EMPTY_DRAFT: Draft = { text: '', attachments: [] };

/** `crypto.randomUUID` is missing on plain `http:` pages. */
export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
