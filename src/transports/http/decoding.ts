// What the AG-UI, AI SDK and OpenAI decoders share.
import type { ChatEvent, PartEvent } from '../../core/events.js';
import type { ErrorCode, NoticeCode, Usage } from '../../core/model.js';
import { asNumber, asText, type Fields } from '../fields.js';
import { isContextFull, SHORT_WAIT_MS } from './request.js';

/** How long a stream may stay open and silent after its last expected event. */
const LINGER_MS = 400;

export const asObject = (value: unknown): Fields | undefined =>
  value && typeof value === 'object' && !Array.isArray(value) ? (value as Fields) : undefined;

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map((item) => Object(item)) : []);

/** These protocols fix no error codes, so the cause is read from the words. */
export function failure(message: unknown, code?: unknown): PartEvent {
  const words = `${asText(code)} ${asText(message)}`;
  let kind: ErrorCode = /rate.?limit|^429 /i.test(words) ? 'rateLimited' : 'server';
  if (isContextFull(words)) kind = 'contextLength';
  const retryAt = kind === 'rateLimited' ? Date.now() + SHORT_WAIT_MS : undefined;
  return { type: 'part', part: { type: 'error', code: kind, message: asText(message), retryAt } };
}

/** A notice if the model was made to stop. */
export function finishNotices(reason: unknown): ChatEvent[] {
  let code: NoticeCode | undefined = reason === 'length' ? 'lengthLimit' : undefined;
  if (reason === 'content_filter' || reason === 'content-filter') code = 'filtered';
  return code ? [{ type: 'part', part: { type: 'notice', code } }] : [];
}

export const addUsage = (usage: Usage | undefined, input: unknown, output: unknown): Usage => ({
  input: (usage?.input ?? 0) + (asNumber(input) ?? 0),
  output: (usage?.output ?? 0) + (asNumber(output) ?? 0),
});

/** Emits each source once, since servers repeat them. */
export function sourceReader(emit: (event: ChatEvent) => void): (source: unknown) => void {
  const seen = new Set<string | undefined>([undefined]);
  return (source) => {
    const fields: Fields = Object(source);
    const url = asText(fields.url);
    const title = asText(fields.title);
    if (!seen.has(url ?? title)) emit({ type: 'part', part: { type: 'source', url, title } });
    seen.add(url ?? title);
  };
}

/** For protocols whose finish may be followed by more: the run ends with the stream, or after a short silence. */
export class Finish {
  /** The finish has come, and no more of the reply since. */
  reached = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly end: () => void) {}

  reach(): void {
    this.cancel();
    this.reached = true;
    this.#timer = setTimeout(this.end, LINGER_MS);
  }

  cancel(): void {
    if (this.reached) clearTimeout(this.#timer);
    this.reached = false;
  }

  close(orderly: boolean): void {
    if (orderly || this.reached) this.end();
    this.cancel();
  }
}
