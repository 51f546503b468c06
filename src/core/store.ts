import type { Attachment, Message, QueuedMessage } from './model.js';

/** Where conversations are kept. `key` is the `storage-key`. Everything is plain JSON, and a failure is a rejection. */
export interface ConversationStore {
  /** The id last written with `isLatest`. */
  latest(key: string): Promise<string | undefined>;
  /** Every conversation that has an `updatedAt`, in any order. */
  list(key: string): Promise<readonly ConversationSummary[]>;
  /** A conversation's fields, and its last `limit` messages whose position is below `before`, oldest first. */
  read(key: string, id: string, page: { limit: number; before?: string }): Promise<SavedConversation | undefined>;
  /** Applies all of the changes or none, creating the conversation if need be. A failed write is sent again. */
  write(key: string, id: string, changes: ConversationChanges): Promise<void>;
  delete(key: string, id: string): Promise<void>;
  /** The ids of the conversations whose messages hold these words. Without it, only titles are searched. */
  search?(key: string, query: string, signal: AbortSignal): Promise<readonly string[]>;
}

export interface ConversationSummary {
  readonly id: string;
  readonly title?: string;
  readonly updatedAt: number;
}

/** What is saved beside the messages. Each is written only when it changes. */
export interface ConversationFields {
  readonly title?: string;
  readonly updatedAt?: number;
  readonly draftText?: string;
  readonly draftAttachments?: readonly Attachment[];
  readonly queue?: readonly QueuedMessage[];
  /** The session of a server that keeps the conversation. */
  readonly sessionId?: string;
}

export interface SavedMessage {
  /** Of the format. A conversation that holds a version from a later release is left untouched. */
  readonly version: number;
  /** Digits that are unique in the conversation, and that sort it when compared as text. */
  readonly position: string;
  readonly message: Message;
}

export interface SavedConversation {
  readonly fields: ConversationFields;
  readonly messages: readonly SavedMessage[];
}

export interface ConversationChanges {
  /** Each replaces the saved one, and the others stay. */
  readonly fields?: ConversationFields;
  /** Each replaces what is at its position. */
  readonly put?: readonly SavedMessage[];
  /** Positions to empty. None of them is in `put`. */
  readonly remove?: readonly string[];
  /** A reload or a new tab should open this conversation. */
  readonly isLatest?: boolean;
}
