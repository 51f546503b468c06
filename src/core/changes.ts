import type { ChatEvent } from './events.js';
import type { Decision, Draft, Message, QueuedMessage } from './model.js';
import type { Run } from './run.js';
import type { Conversation } from './state.js';
import type { Tree } from './tree.js';

/** Everything that can happen to the state: what a transport says, and what the visitor and storage do. */
export type Change = ChatEvent | ConversationChange | RunChange;

export type ConversationChange =
  | { readonly type: 'open'; readonly conversation: Conversation; readonly isNamed?: boolean }
  /** The conversation on show takes another id, as when it turns out to continue a saved one. */
  | { readonly type: 'identify'; readonly id: string }
  /** Saving starts, with a read of the saved copy, or stops. */
  | { readonly type: 'saving'; readonly isSaved: boolean }
  | { readonly type: 'loading'; readonly isLoading: boolean }
  | Merge
  | { readonly type: 'show-version'; readonly id: string }
  | { readonly type: 'draft'; readonly draft: Draft }
  | { readonly type: 'queue'; readonly queue: readonly QueuedMessage[] }
  /** Forgets all that the previous transport said about its server. */
  | { readonly type: 'new-transport' };

/** Takes in messages from a store or another tab. A run goes on unless its reply is among them. */
export interface Merge {
  readonly type: 'merge';
  /** Each replaces the node with its id, if there is one. */
  readonly nodes: Tree;
  readonly removedIds?: readonly string[];
  readonly headId?: string;
  /** A reply that another tab is writing. It follows the head. */
  readonly followed?: { readonly reply: Message; readonly run: Run };
}

export type RunChange =
  /** Adds the visitor's message at the end, and opens its reply. */
  | { readonly type: 'ask'; readonly message: Message }
  /** Opens a new version of the reply to a message, or of the message too if it is `edited`. */
  | { readonly type: 'ask-again'; readonly id: string; readonly edited?: Message }
  /** The visitor decided, and the decision is on its way. */
  | { readonly type: 'decide'; readonly id: string; readonly decision: Decision }
  /** The decision is kept in the run, to go with the others. */
  | { readonly type: 'collect'; readonly id: string; readonly decision: Decision }
  | { readonly type: 'continue' }
  | { readonly type: 'stop' }
  /** The page lets go of the run without stopping it, or takes it over from a tab that has gone. */
  | { readonly type: 'detach' }
  /** Ends a detached run that cannot be resumed. */
  | { readonly type: 'cut-off' };

/** The outside world, passed in so that the reducer stays pure. */
export interface Moment {
  readonly now: number;
  newId(): string;
}
