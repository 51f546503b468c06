import type { ChatEvent } from './events.js';
import type { Decision, Message } from './model.js';
import type { ChatState } from './state.js';

/** Turns one protocol into `ChatEvent`s. */
export interface Transport {
  /** The server can speak first, so connect as soon as the chat shows rather than at the first message. */
  readonly eager?: boolean;
  /** A run can outlive its page, so leaving detaches from it, and opening a conversation calls `resume`. */
  readonly resumes?: boolean;
  /** Called once for each conversation. */
  connect(link: Link): Connection | Promise<Connection>;
}

/** A transport's line to its conversation. Once `signal` aborts, let go of everything: the link is dead. */
export interface Link {
  readonly signal: AbortSignal;
  emit(event: ChatEvent): void;
  /** Hands a wire event, as it came, to the host. `exact` is its JSON, where `data` had to round a number. */
  expose(name: string, data: unknown, exact?: string): void;
  getSnapshot(): ChatState;
}

export interface Connection {
  /** Overrides the transport's `resumes` for the run under way, which may have turned out not to be kept. */
  readonly resumes?: boolean;
  /**
   * Starts a run for `message`, which is already the last of the snapshot's messages. The transport ends every run
   * with `run-end`, or throws, which ends it with that error.
   */
  send(message: Message): void | Promise<void>;
  /** Rejects the open approvals and ends the run, now or when the server does. A waiting run is stopped too. */
  stop(): void;
  /** Throws if the decision did not arrive, and the visitor can then try again. */
  decide?(approvalId: string, decision: Decision): void | Promise<void>;
  /**
   * In place of `decide`, for protocols whose stream ends at a request. It is called once every one of the run's
   * `requests` has its answer, and goes on like `send`. Emit `run-start` when the server has taken the answers: if the
   * run ends before that, the visitor is asked again.
   */
  continue?(): void | Promise<void>;
  /**
   * Reads on a run that began before this connection: emit `replay` if the reply is live, or else `run-start`, and then
   * go on like `send`. If nothing is under way, resolve without either.
   */
  resume?(): Promise<void>;
  loadOlder?(): Promise<void>;
  /** Settles with the server's answer. */
  perform?(action: Action): Promise<void>;
}

export type Action =
  | { readonly type: 'mode'; readonly mode: string }
  | { readonly type: 'model'; readonly provider?: string; readonly model?: string }
  | { readonly type: 'rollback'; readonly turn: number }
  | { readonly type: 'reconnect' };
