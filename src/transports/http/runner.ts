import { ChatError, errorPart } from '../../core/chat-error.js';
import type { ChatEvent } from '../../core/events.js';
import type { Message } from '../../core/model.js';
import { allMessages } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import type { Fields } from '../fields.js';
import { mayRound, parseJsonOrText, sourceAt } from '../json.js';
import { readEvents } from './event-stream.js';
import { fitHistory } from './fit-history.js';
import { guessProtocol } from './guess-protocol.js';
import { isHtml, readErrorMessage, redactUrl, request, type HttpOptions } from './request.js';

/** The `Date` header counts whole seconds, so a smaller difference between the clocks is noise. */
const CLOCK_TOLERANCE_MS = 5000;

export interface WireEvent {
  /** The SSE name: `message` if it had none. */
  readonly name: string;
  /** The parsed JSON, or the text if it is not JSON. */
  readonly data: unknown;
  /** The source of a value in `data`. Present only if parsing may have rounded a number. */
  readonly exact?: (...path: (string | number)[]) => string | undefined;
}

/** One POST and its stream. Events emitted after `run-end` are dropped. */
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

/** What sets one protocol's run apart. */
export interface RunPlan {
  readonly protocol: string;
  readonly headers?: Record<string, string>;
  /** The request's fields. The last message is the live reply, which is empty unless a decision resumed it. */
  fields(messages: readonly Message[], extra: Fields): object;
  decoder(run: Run): Decoder;
}

export const SKIPPED: ChatEvent = { type: 'part', part: { type: 'notice', code: 'skipped' } };

/** Runs a conversation's POSTs, one at a time, and sees that each ends exactly once. */
export class Runner {
  #abort?: AbortController;

  constructor(
    private readonly link: Link,
    private readonly options: HttpOptions,
  ) {
    link.signal.addEventListener('abort', () => this.#abort?.abort());
  }

  async start(plan: RunPlan): Promise<void> {
    const abort = new AbortController();
    this.#abort = abort;
    const emit = (event: ChatEvent): void => {
      if (abort.signal.aborted) return;
      if (event.type === 'run-end') abort.abort();
      this.link.emit(event);
    };
    try {
      await this.#stream(plan, emit, abort.signal);
    } catch (error) {
      emit({ type: 'part', part: errorPart(error) });
    }
    emit({ type: 'run-end' });
  }

  stop(): void {
    this.#abort?.abort();
    this.link.emit({ type: 'run-end', outcome: 'stopped' });
  }

  async #stream(plan: RunPlan, emit: Run['emit'], signal: AbortSignal): Promise<void> {
    const { link, options } = this;
    const body = await fitHistory(emit, options, allMessages(link.getSnapshot()), plan.fields);
    const headers = { accept: 'text/event-stream', ...plan.headers };
    const response = await request(options, options.endpoint, { method: 'POST', headers, body, signal });
    const stream = await eventStreamOf(response, options.endpoint);
    const offset = clockOffset(response);
    const decoder = plan.decoder({
      emit,
      localDeadline(serverTime) {
        const deadline = serverTime - offset;
        return deadline > Date.now() ? deadline : undefined;
      },
    });
    let hasKnownEvent = false;
    let firstUnknownName: string | undefined;
    let sawDone = false;

    reading: for await (const events of readEvents(stream)) {
      for (const { event: name = 'message', data: text } of events) {
        sawDone = text.trim() === '[DONE]';
        if (sawDone) break reading;
        if (signal.aborted) return;
        const event = this.#expose(name, text);
        if (decoder.read(event)) hasKnownEvent = true;
        if (!hasKnownEvent) {
          this.#checkProtocol(event, plan.protocol);
          firstUnknownName ??= name;
        }
        if (signal.aborted) return;
      }
    }

    if (!hasKnownEvent && firstUnknownName) {
      throw wrongAnswer(options.endpoint, `with "${firstUnknownName}" events, none of them ${plan.protocol} ones.`);
    }
    decoder.close?.(sawDone);
    const endsWithError = link.getSnapshot().live?.parts.at(-1)?.type === 'error';
    if (!sawDone && !endsWithError) throw new ChatError('cutOff');
  }

  /** Parses an event, and hands it to the host. */
  #expose(name: string, text: string): WireEvent {
    const data = parseJsonOrText(text);
    const source = mayRound(text) ? text : undefined;
    const type = name === 'message' ? String(Object(data).type ?? name) : name;
    this.link.expose(type, data, source);
    return { name, data, exact: source ? (...path) => sourceAt(source, path) : undefined };
  }

  /** Throws if the event clearly belongs to another protocol. */
  #checkProtocol({ name, data }: WireEvent, expected: string): void {
    const protocol = guessProtocol(name, data);
    if (protocol && protocol !== expected) {
      throw wrongAnswer(this.options.endpoint, `in another protocol. Set protocol="${protocol}".`);
    }
  }
}

const wrongAnswer = (endpoint: string, how: string): ChatError =>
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
