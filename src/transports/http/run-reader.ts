import { ChatError, errorPart, messageOf } from '../../core/chat-error.js';
import type { ChatEvent } from '../../core/events.js';
import type { ErrorCode } from '../../core/model.js';
import type { Link } from '../../core/transport.js';
import { Backoff } from './backoff.js';
import { ExposedEvents } from './exposed-events.js';
import { fitHistory } from './fit-history.js';
import { historyToSend } from './live-calls.js';
import type { Decoder, Protocol } from './protocol.js';
import type { HttpOptions } from './request.js';
import type { Routes } from './routes.js';
import { checkProtocol, RunStream, wrongAnswer } from './run-stream.js';

/** Failures that may pass by themselves. */
const PASSING_FAILURES = new Set<ErrorCode>(['network', 'timeout', 'server', 'rateLimited']);
/** A server that closes this many streams in a row with no end and nothing new has no more of the run. */
const MAX_FRUITLESS_STREAMS = 3;

/** Reads one run, through as many connections as that takes, and sees that it ends exactly once. */
export class RunReader {
  readonly #abort = new AbortController();
  readonly #signal = this.#abort.signal;
  readonly #exposed: ExposedEvents;
  #backoff = new Backoff();
  #fruitlessStreams = 0;
  #stream?: RunStream;

  constructor(
    private readonly link: Link,
    private readonly options: HttpOptions,
    private readonly protocol: Protocol,
    private readonly routes: Routes,
  ) {
    this.#exposed = new ExposedEvents(link, options);
  }

  /** Lets go of the connection. Nothing more is emitted. */
  close(): void {
    this.#abort.abort();
  }

  start(): Promise<void> {
    const { link, options, protocol } = this;
    return this.#endAfter(async () => {
      const headers = protocol.headers?.();
      const body = await fitHistory(this.#emit, options, historyToSend(link), protocol.fields);
      const response = await this.routes.start(body, headers, this.#signal);
      const stream = await RunStream.of(response, options.endpoint);
      if (link.getSnapshot().run?.status === 'continuing') this.#emit({ type: 'run-start' });
      await this.#follow(stream);
    });
  }

  /** Picks up the run that is under way, if there is one. */
  async resume(): Promise<void> {
    try {
      const stream = await this.#findRun();
      const { live, run } = this.link.getSnapshot();
      if (!stream || run?.isElsewhere) return;
      this.#emit({ type: live ? 'replay' : 'run-start' });
      await this.#endAfter(() => this.#follow(stream));
    } catch (error) {
      if (!this.#signal.aborted) throw error;
    } finally {
      this.close();
    }
  }

  readonly #emit = (event: ChatEvent): void => {
    if (this.#signal.aborted) return;
    if (event.type === 'run-end') {
      this.close();
      this.#exposed.reset();
    }
    this.link.emit(event);
  };

  async #endAfter(read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      this.#emit({ type: 'part', part: errorPart(error) });
    }
    this.#emit({ type: 'run-end' });
  }

  /** The stream of a run that the chat has yet to read to its end. */
  async #findRun(): Promise<RunStream | undefined> {
    while (!this.#backoff.hasGivenUp) {
      const stream = await this.#askForStream();
      const isRepeat = await stream?.peek(this.protocol.isRepeat);
      if (!stream || isRepeat) return undefined;
      if (isRepeat === false) return stream;
      // It ended before it showed which run it is.
      if (stream.ending !== 'broken' || !this.#isWorthWaitingFor) return undefined;
      this.#emit({ type: 'activity', activity: 'resuming' });
    }
    return undefined;
  }

  /** Only a server can give the rest of a reply whose connection was lost. */
  get #isWorthWaitingFor(): boolean {
    return !!this.options.resume && !!this.link.getSnapshot().live;
  }

  /** Asks until the server answers. Resolves to undefined if it has nothing, or stays out of reach. */
  async #askForStream(): Promise<RunStream | undefined> {
    while (!this.#backoff.hasGivenUp) {
      await this.#backoff.wait(this.#signal);
      try {
        const response = await this.routes.stream(this.#signal);
        return response && (await RunStream.of(response, this.options.endpoint));
      } catch (error) {
        if (!this.#isWorthWaitingFor || !PASSING_FAILURES.has(errorPart(error).code)) throw error;
        this.#emit({ type: 'activity', activity: 'resuming' });
      }
    }
    return undefined;
  }

  /** Decodes a stream, and a replay after each lost connection. Throws if the run is cut off. */
  async #follow(first: RunStream): Promise<void> {
    let stream = first;
    for (;;) {
      const decoder = await this.#decode(stream);
      // A server that closes its stream may mean that as the end. A broken connection says nothing.
      if (stream.ending !== 'broken' && this.#close(decoder, stream)) return;
      const replay = await this.#reconnect();
      if (!replay) {
        const hasWholeStream = !this.link.getSnapshot().run?.replay;
        if (hasWholeStream && this.#close(decoder, stream)) return;
        throw new ChatError('cutOff');
      }
      this.#emit({ type: 'replay' });
      stream = replay;
    }
  }

  /** Tells a decoder that its stream is over. Returns whether the run is too. */
  #close(decoder: Decoder, { ending }: RunStream): boolean {
    decoder.close?.(ending === 'done');
    const endsWithError = this.link.getSnapshot().live?.parts.at(-1)?.type === 'error';
    return this.#signal.aborted || ending === 'done' || endsWithError;
  }

  async #reconnect(): Promise<RunStream | undefined> {
    if (!this.#isWorthWaitingFor || this.#fruitlessStreams >= MAX_FRUITLESS_STREAMS) return undefined;
    this.#emit({ type: 'activity', activity: 'resuming' });
    try {
      return await this.#askForStream();
    } catch (error) {
      throw new ChatError('cutOff', messageOf(error));
    }
  }

  /** Reads a stream from its start with a new decoder, and returns that. Throws once the run has ended. */
  async #decode(stream: RunStream): Promise<Decoder> {
    const { protocol } = this;
    const { endpoint } = this.options;
    this.#signal.throwIfAborted();
    this.#stream = stream;
    if (this.link.getSnapshot().activity) this.#emit({ type: 'activity' });
    const decoder = protocol.decoder({
      localDeadline: stream.localDeadline,
      emit: (event) => {
        // An earlier stream's decoder may still have a timer running.
        if (this.#stream === stream) this.#emit(event);
      },
    });
    let index = 0;
    let hasNewEvent = false;
    let hasKnownEvent = false;
    let firstUnknownName: string | undefined;

    for await (const events of stream.read()) {
      this.#signal.throwIfAborted();
      for (const event of events) {
        if (this.#exposed.expose(event, index++)) hasNewEvent = true;
        if (decoder.read(event)) hasKnownEvent = true;
        this.#signal.throwIfAborted();
        if (hasKnownEvent) continue;
        checkProtocol(event, protocol.name, endpoint);
        firstUnknownName ??= event.name;
      }
    }

    const mayHaveMore = stream.ending === 'broken' && this.options.resume;
    if (!hasKnownEvent && firstUnknownName && !mayHaveMore) {
      throw wrongAnswer(endpoint, `with "${firstUnknownName}" events, none of them ${protocol.name} ones.`);
    }
    if (hasNewEvent) this.#backoff = new Backoff();
    this.#fruitlessStreams = hasNewEvent || mayHaveMore ? 0 : this.#fruitlessStreams + 1;
    return decoder;
  }
}
