// What the AG-UI, AI SDK and OpenAI decoders share.
import type { ChatEvent, PartEvent } from '../../core/events.js';
import type { ErrorCode, NoticeCode } from '../../core/model.js';
import { asText, type Fields } from '../fields.js';
import type { Timer } from '../timers.js';
import { isContextFull, SHORT_WAIT_MS } from './request.js';

/** How long a stream may stay open and silent after its last expected event. */
const LINGER_MS = 400;

const RATE_LIMITED = /rate.?limit|^429 /i;

const FINISH_NOTICES = new Map<unknown, NoticeCode>([
  ['length', 'lengthLimit'],
  ['content_filter', 'filtered'],
  ['content-filter', 'filtered'],
]);

/** These protocols fix no error codes, so the cause is read from the words. */
function errorCodeOf(words: string): ErrorCode {
  if (isContextFull(words)) return 'contextLength';
  return RATE_LIMITED.test(words) ? 'rateLimited' : 'server';
}

export function errorEvent(message: unknown, code?: unknown): PartEvent {
  const kind = errorCodeOf(`${asText(code)} ${asText(message)}`);
  const retryAt = kind === 'rateLimited' ? Date.now() + SHORT_WAIT_MS : undefined;
  return { type: 'part', part: { type: 'error', code: kind, message: asText(message), retryAt } };
}

/** A notice if the model was made to stop. */
export function finishNotices(reason: unknown): ChatEvent[] {
  const code = FINISH_NOTICES.get(reason);
  return code ? [{ type: 'part', part: { type: 'notice', code } }] : [];
}

/** Emits each source once, since servers repeat them. `seen` holds their URLs, or else their titles. */
export function sourceReader(emit: (event: ChatEvent) => void, seen = new Set<unknown>()): (source: unknown) => void {
  return (source) => {
    const fields: Fields = Object(source);
    const url = asText(fields.url);
    const title = asText(fields.title);
    const key = url ?? title;
    if (key === undefined || seen.has(key)) return;
    seen.add(key);
    emit({ type: 'part', part: { type: 'source', url, title } });
  };
}

/** For protocols whose finish may be followed by more: the run ends with the stream, or after a short silence. */
export class FinishTimer {
  /** The finish has come, and no more of the reply since. */
  #isRunning = false;
  #timer?: Timer;

  constructor(private readonly end: () => void) {}

  start(): void {
    this.cancel();
    this.#isRunning = true;
    this.#timer = setTimeout(this.end, LINGER_MS);
  }

  cancel(): void {
    if (this.#isRunning) clearTimeout(this.#timer);
    this.#isRunning = false;
  }

  /** The stream has ended, with `[DONE]` if `sawDone`. */
  close(sawDone: boolean): void {
    if (sawDone || this.#isRunning) this.end();
    this.cancel();
  }
}
