import type { Draft, Message, QueuedMessage } from './model.js';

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
export type Activity = 'compressing' | 'stopping';

export interface ChatState {
  /** The conversation's id. */
  readonly id: string;
  /** Finished messages. The array keeps its identity while a reply streams. */
  readonly messages: readonly Message[];
  /** The reply under way. */
  readonly live?: Message;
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

/** The part of the state worth saving, with a reply under way as the last message. */
export type Conversation = Partial<Pick<ChatState, 'id' | 'messages' | 'draft' | 'queue' | 'session'>>;

export const EMPTY_DRAFT: Draft = { text: '', attachments: [] };

/** `crypto.randomUUID` is missing on plain `http:` pages. */
export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
