import { ChatError, errorPart } from '../../core/chat-error.js';
import type { ChatEvent } from '../../core/events.js';
import type { Message } from '../../core/model.js';
import { allMessages } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { sourceAt } from '../exact-json.js';
import type { Fields } from '../fields.js';
import { mayRound } from '../limits.js';
import { readEvents } from './event-stream.js';
import { fitHistory } from './fit-history.js';
import { guessProtocol } from './guess-protocol.js';
import { isHtml, request, shown, wordsOf, type HttpOptions } from './request.js';

export interface WireEvent {
  /** The SSE name: `message` if it had none. */
  readonly name: string;
  /** The parsed JSON, or the text if it is not JSON. */
  readonly data: unknown;
  /** The source of a value in `data`. Present only if parsing may have rounded a number. */
  readonly exact?: (...path: (string | number)[]) => string | undefined;
}

/** One POST and its stream. It is deaf once `run-end` has gone through it. */
export interface Run {
  emit(event: ChatEvent): void;
  /** The server's clock minus ours, where the response tells. */
  readonly clockOffset: number;
}

export interface Decoder {
  /** Returns whether the event is one of this protocol's. */
  read(event: WireEvent): boolean;
  /** The stream ended before the run did, by `[DONE]` if `orderly`. Unless this ends the run, the runner does. */
  close?(orderly: boolean): void;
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
    const abort = (this.#abort = new AbortController());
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
    const mismatch = (what: string): ChatError => new ChatError('setup', `${shown(options.endpoint)} answered ${what}`);

    const type = response.headers.get('content-type');
    if (isHtml(response)) throw mismatch('with an HTML page, not an event stream. Is it a login page or a wrong URL?');
    if (!response.body || !/event-stream/i.test(`${type}`)) {
      const fix = 'It must stream, as text/event-stream.';
      throw mismatch(`with ${type ?? 'no content type'}, not an event stream. ${fix} ${await wordsOf(response)}`);
    }

    // The header counts whole seconds, so a small offset is noise.
    const offset = Date.parse(response.headers.get('date') ?? '') - Date.now();
    const decoder = plan.decoder({ emit, clockOffset: Math.abs(offset) > 5000 ? offset : 0 });
    let understood = false;
    let stranger: string | undefined;
    let orderly = false;

    reading: for await (const events of readEvents(response.body)) {
      for (const { event: name = 'message', data: text } of events) {
        if ((orderly = text.trim() === '[DONE]')) break reading;
        const source = mayRound(text) ? text : undefined;
        if (signal.aborted) return;
        const data = parse(text);
        link.expose(name === 'message' ? String(Object(data).type ?? name) : name, data, source);
        const known = decoder.read({ name, data, exact: source ? (...path) => sourceAt(source, path) : undefined });
        if (known) understood = true;
        else if (!understood) {
          const other = guessProtocol(name, data);
          if (other && other !== plan.protocol) throw mismatch(`in another protocol. Set protocol="${other}".`);
          stranger ??= name;
        }
        if (signal.aborted) return;
      }
    }

    if (!understood && stranger) throw mismatch(`with "${stranger}" events, none of them ${plan.protocol} ones.`);
    decoder.close?.(orderly);
    const explained = link.getSnapshot().live?.parts.at(-1)?.type === 'error';
    if (!orderly && !explained) throw new ChatError('cutOff');
  }
}

/** JSON's value, or else the text itself. */
export function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
