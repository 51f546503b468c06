import type { Approval, Message, NewPart, ToolPart, Usage } from './model.js';
import type { Activity, Capabilities, ConnectionState, Session } from './state.js';

export type ToolChanges = Partial<Omit<ToolPart, 'type' | 'id' | 'key' | 'step' | 'callId' | 'approval' | 'parts'>>;

/** Events that write the live reply. With none under way they are dropped, except `part`, which then stands alone. */
export type PartEvent =
  /**
   * Adds to the open text or reasoning, or starts one. `wire` replaces the part's. With a `key`, several can be open at
   * once, and each stays open until a `break` with its key.
   */
  (
    | { readonly type: 'text' | 'reasoning'; readonly text: string; readonly key?: string; readonly wire?: unknown }
    /** Closes the open text or reasoning with this key, or with none all of them, so that more starts a new part. */
    | { readonly type: 'break'; readonly key?: string }
    /**
     * Adds a whole part, or replaces the one with its `key`. Reasoning goes above the text that it led to, and a
     * notice's code counts once a reply.
     */
    | { readonly type: 'part'; readonly part: NewPart }
    /** Takes back the parts with these ids. */
    | { readonly type: 'withdraw'; readonly ids: readonly string[] }
    /** Starts a call, `running` unless it says otherwise. */
    | ({ readonly type: 'tool-call'; readonly callId: string } & ToolChanges)
    /** Changes the newest call with this id, an open one first. With none, it makes a card of its own. */
    | ({ readonly type: 'tool-update'; readonly callId: string } & ToolChanges)
    /** Adds to a call's arguments. */
    | { readonly type: 'tool-args'; readonly callId: string; readonly text: string }
    /** Asks the visitor. Its `name` and `argsText` replace the call's, since they are what will run. */
    | {
        readonly type: 'approval';
        readonly callId: string;
        readonly name?: string;
        readonly approval: Pick<Approval, 'id' | 'choices' | 'reason' | 'expiresAt'> & { readonly argsText?: string };
      }
  ) & {
    /** For a sub-agent: the ids of the calls that it runs inside, outermost first. */
    readonly within?: readonly string[];
  };

/** Events that change nothing but the live reply. */
export type ReplyEvent =
  | PartEvent
  /** The reply's total so far. */
  | { readonly type: 'usage'; readonly usage: Usage }
  /** Replaces the reply's own `wire`. */
  | { readonly type: 'wire'; readonly wire: unknown }
  | { readonly type: 'server-id'; readonly id: string };

export type RunEvent =
  | ReplyEvent
  | { readonly type: 'approval-update'; readonly id: string; readonly changes: Partial<Omit<Approval, 'id'>> }
  /** The model is called again. The parts that follow are in a new step. */
  | { readonly type: 'step' }
  /** A stream that no message started has begun: the server's own, or the one that follows the visitor's answers. */
  | { readonly type: 'run-start' }
  /** The latest stream begins again from its first event. */
  | { readonly type: 'replay' }
  /** Without an outcome the reply is `done`, or `failed` if it holds an error. */
  | { readonly type: 'run-end'; readonly outcome?: 'stopped' | 'waiting' };

/** All that a transport can say. */
export type ChatEvent =
  | RunEvent
  | { readonly type: 'activity'; readonly activity?: Activity }
  | { readonly type: 'connection'; readonly connection?: ConnectionState }
  | { readonly type: 'capabilities'; readonly capabilities: Partial<Capabilities> }
  | { readonly type: 'session'; readonly session: Session }
  /** Replaces the finished messages. Those that keep their id keep their place on screen. */
  | { readonly type: 'history'; readonly messages: readonly Message[]; readonly hasOlder?: boolean };
