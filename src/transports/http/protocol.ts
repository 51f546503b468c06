import type { ChatEvent } from '../../core/events.js';
import type { Message } from '../../core/model.js';
import type { Fields } from '../fields.js';

export interface WireEvent {
  /** The SSE name: `message` if it had none. */
  readonly name: string;
  /** The parsed JSON, or the text if it is not JSON. */
  readonly data: unknown;
  /** The source of a value in `data`. Present only if parsing may have rounded a number. */
  readonly exact?: (...path: (string | number)[]) => string | undefined;
}

/** One stream of a run. Events emitted after `run-end` are dropped. */
export interface Run {
  emit(event: ChatEvent): void;
  /**
   * Converts a deadline from the server's clock to ours. One that is invalid or already past is dropped, since it says
   * more about the clocks than about the approval.
   */
  localDeadline(serverTime: number): number | undefined;
}

export interface Decoder {
  /** Returns whether the event is one of this protocol's. */
  read(event: WireEvent): boolean;
  /** The stream ended before the run did, by `[DONE]` if `sawDone`. Unless this ends the run, the runner does. */
  close?(sawDone: boolean): void;
}

/** What sets one protocol apart, in one conversation. */
export interface Protocol {
  readonly name: string;
  headers?(): Record<string, string>;
  /** The request's fields. The last message is the live reply, which is empty unless answers continue it. */
  fields(messages: readonly Message[], extra: Fields): object;
  /** Called for each stream, a replay too. */
  decoder(run: Run): Decoder;
  /**
   * Whether a resumed stream is one that the chat has already read to its end. It is asked about each event from the
   * first, until it can tell.
   */
  isRepeat(event: WireEvent): boolean | undefined;
}

export const SKIPPED: ChatEvent = { type: 'part', part: { type: 'notice', code: 'skipped' } };
