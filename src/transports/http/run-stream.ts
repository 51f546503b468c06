import type { EventSourceMessage } from 'eventsource-parser';
import { ChatError } from '../../core/chat-error.js';
import { mayRound, parseJsonOrText, sourceAt } from '../json.js';
import { BrokenConnection } from './batches.js';
import { readEvents } from './event-stream.js';
import { guessProtocol } from './guess-protocol.js';
import type { WireEvent } from './protocol.js';
import { isHtml, readErrorMessage, redactUrl } from './request.js';

/** The `Date` header counts whole seconds, so a smaller difference between the clocks is noise. */
const CLOCK_TOLERANCE_MS = 5000;

export interface StreamEvent extends WireEvent {
  /** The event's JSON, present only if parsing may have rounded a number. */
  readonly source?: string;
}

/** The events of one response. */
export class RunStream {
  /** How it ended: with `[DONE]`, closed by the server, or with a broken connection. */
  ending?: 'done' | 'closed' | 'broken';
  readonly #batches: AsyncGenerator<EventSourceMessage[]>;
  readonly #clockOffset: number;
  /** Batches that `peek` has looked at, and `read` has yet to give. */
  readonly #peeked: StreamEvent[][] = [];

  /** Throws if the response is not an event stream. */
  static async of(response: Response, endpoint: string): Promise<RunStream> {
    return new RunStream(await eventStreamOf(response, endpoint), response);
  }

  private constructor(body: ReadableStream<Uint8Array>, response: Response) {
    this.#batches = readEvents(body);
    this.#clockOffset = clockOffset(response);
  }

  readonly localDeadline = (serverTime: number): number | undefined => {
    const deadline = serverTime - this.#clockOffset;
    return deadline > Date.now() ? deadline : undefined;
  };

  /** Reads ahead until `judge` gives a verdict on an event, or the stream ends. */
  async peek(judge: (event: WireEvent) => boolean | undefined): Promise<boolean | undefined> {
    while (!this.ending) {
      const batch = await this.#nextBatch();
      this.#peeked.push(batch);
      for (const event of batch) {
        const verdict = judge(event);
        if (verdict !== undefined) return verdict;
      }
    }
    return undefined;
  }

  /** Yields the events from the first, a batch at a time. */
  async *read(): AsyncGenerator<StreamEvent[]> {
    yield* this.#peeked.splice(0);
    while (!this.ending) yield await this.#nextBatch();
  }

  async #nextBatch(): Promise<StreamEvent[]> {
    try {
      const next = await this.#batches.next();
      if (next.done) this.ending = 'closed';
      const messages = next.done ? [] : next.value;
      const doneAt = messages.findIndex(({ data }) => data.trim() === '[DONE]');
      if (doneAt < 0) return messages.map(parseEvent);
      this.ending = 'done';
      return messages.slice(0, doneAt).map(parseEvent);
    } catch (error) {
      if (!(error instanceof BrokenConnection)) throw error;
      this.ending = 'broken';
      return [];
    }
  }
}

function parseEvent({ event: name = 'message', data: text }: EventSourceMessage): StreamEvent {
  const data = parseJsonOrText(text);
  return mayRound(text) ? { name, data, source: text, exact: (...path) => sourceAt(text, path) } : { name, data };
}

/** Throws if the event clearly belongs to another protocol. */
export function checkProtocol({ name, data }: WireEvent, expected: string, endpoint: string): void {
  const protocol = guessProtocol(name, data);
  if (protocol && protocol !== expected)
    throw wrongAnswer(endpoint, `in another protocol. Set protocol="${protocol}".`);
}

export const wrongAnswer = (endpoint: string, how: string): ChatError =>
  new ChatError('setup', `${redactUrl(endpoint)} answered ${how}`);

/** The body of a response. Throws if it is not an event stream. */
async function eventStreamOf(response: Response, endpoint: string): Promise<ReadableStream<Uint8Array>> {
  if (isHtml(response)) {
    throw wrongAnswer(endpoint, 'with an HTML page, not an event stream. Is it a login page or a wrong URL?');
  }
  const type = response.headers.get('content-type') ?? 'no content type';
  if (response.body && /event-stream/i.test(type)) return response.body;
  const fix = 'It must stream, as text/event-stream.';
  throw wrongAnswer(endpoint, `with ${type}, not an event stream. ${fix} ${await readErrorMessage(response)}`);
}

/** The server's clock minus ours, or zero if the response does not tell. */
function clockOffset({ headers }: Response): number {
  const serverNow = Date.parse(headers.get('date') ?? '');
  if (Number.isNaN(serverNow)) return 0;
  const offset = serverNow - Date.now();
  return Math.abs(offset) > CLOCK_TOLERANCE_MS ? offset : 0;
}
