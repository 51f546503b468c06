import { ChatError, errorPart } from '../../core/chat-error.js';
import type { Decision, Message } from '../../core/model.js';
import type { Action, Connection, Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { EVENT_TOO_LARGE, MAX_EVENT, mayRound } from '../limits.js';
import { Actions } from './actions.js';
import { chatFrame } from './chat-frame.js';
import { Commands } from './commands.js';
import { CutReply } from './cut-reply.js';
import { isReadable, sessionOf } from './frames.js';
import { History } from './history.js';
import type { ChannelOptions } from './options.js';
import { atMost } from './pause.js';
import { ChannelRest } from './rest.js';
import { Runs } from './runs.js';
import { Sessions } from './sessions.js';
import { Socket } from './socket.js';

const RECONNECT_MS = 10_000;

function parse(data: unknown): unknown {
  try {
    return typeof data === 'string' ? JSON.parse(data) : data;
  } catch {
    return data;
  }
}

/** One conversation's line to a channel server. It routes each frame, and says when a message may be sent. */
export class ChannelConnection implements Connection {
  readonly #socket: Socket;
  readonly #commands = new Commands();
  readonly #runs: Runs;
  readonly #history: History;
  readonly #cutReply: CutReply;
  readonly #sessions: Sessions;
  readonly #actions: Actions;
  /** Lasts from a socket's `connected` until it closes. */
  #visit?: AbortController;
  #isReady = false;
  readonly #awaitingReady = new Set<() => void>();
  /** An action, or a move to another session, which a message must not overtake. */
  #busy?: Promise<unknown>;
  #lastFault?: string;

  constructor(
    private readonly link: Link,
    options: ChannelOptions,
  ) {
    const rest = new ChannelRest(options, link.signal);
    const commands = this.#commands;
    const socket = (this.#socket = new Socket(
      options,
      {
        wish: () => this.#sessions.wish(),
        onMessage: (data) => this.#receive(data),
        onClose: () => this.#dropped(),
        onFault: (error) => this.#fault(error),
      },
      link.signal,
    ));
    const write = (frame: object): void => socket.write(frame);
    const history = (this.#history = new History(link, rest));
    this.#cutReply = new CutReply(link, history);
    this.#runs = new Runs(link, write);
    this.#actions = new Actions(link, rest, commands, write);
    this.#sessions = new Sessions({ link, options, rest, socket, commands, history });
    socket.open();
  }

  async send(message: Message): Promise<void> {
    const frame = chatFrame(message);
    const reply = this.link.getSnapshot().live?.id;
    for (const wait of [this.#runs.windingDown, this.#busy]) if (wait) await wait;
    const { live, messages } = this.link.getSnapshot();
    if (live?.id !== reply) {
      // It ended during the wait. Only the visitor's Stop calls the message off.
      if (messages.findLast(({ id }) => id === reply)?.status === 'stopped') return;
      this.link.emit({ type: 'run-start' });
    }
    if (!this.#isReady) throw new ChatError('network', 'The connection is down.');
    this.#runs.ask(frame);
  }

  stop(): void {
    this.#runs.stop();
  }

  decide(id: string, decision: Decision): void {
    this.#runs.decide(id, decision);
  }

  loadOlder(): Promise<void> {
    return this.#history.loadOlder();
  }

  async perform(action: Action): Promise<void> {
    if (action.type === 'reconnect') {
      this.#socket.open();
      return this.#whenReady();
    }
    if (!this.#isReady) await this.#whenReady();
    while (this.#busy) await this.#busy;
    // A command's failure would look like the run's.
    if (this.link.getSnapshot().live) throw new ChatError('refused', 'The agent is busy. Try again when it is done.');
    const work = this.#actions.perform(action);
    this.#occupy(work);
    await work;
  }

  async #whenReady(): Promise<void> {
    await atMost(RECONNECT_MS, new Promise<void>((resolve) => this.#awaitingReady.add(resolve)));
    if (!this.#isReady) throw new ChatError('network', 'The server cannot be reached.');
  }

  #occupy(work: Promise<unknown>): void {
    const busy = (this.#busy = Promise.allSettled([this.#busy, work]).then(() => {
      if (this.#busy === busy) this.#busy = undefined;
    }));
  }

  #receive(data: unknown): void {
    if (typeof data === 'string' && data.length > MAX_EVENT) {
      return this.link.emit({ type: 'part', part: { type: 'error', code: 'tooLarge', message: EVENT_TOO_LARGE } });
    }
    const value = parse(data);
    const frame = Object(value) as Fields;
    const isFrame = typeof data === 'string' && typeof frame.type === 'string';
    const exact = isFrame && mayRound(data) ? data : undefined;
    this.link.expose(isFrame ? (frame.type as string) : 'message', value, exact);
    if (!isFrame || !isReadable(frame)) return this.#runs.skip();
    try {
      this.#route(frame, data);
    } catch (error) {
      // JSON can be nested too deeply to write out again.
      if (!(error instanceof RangeError)) throw error;
      this.#runs.skip();
    }
  }

  #route(frame: Fields, source: string): void {
    if (this.#commands.read(frame)) return;
    const { type } = frame;
    if (type === 'session_switched' || type === 'model_status') this.#actions.markLate();
    if (type === 'turn_info' || type === 'model_status') this.link.emit({ type: 'session', session: sessionOf(frame) });
    if (type === 'connected' || (type === 'session_switched' && frame.sessionId)) return this.#moved(frame);
    if (type === 'error' && !this.#visit) return this.#fault(new ChatError('server', asText(frame.message) ?? ''));
    this.#runs.read(frame, source);
    if (type === 'turn_info' && this.#isReady) this.#cutReply.checkNow();
  }

  #moved(frame: Fields): void {
    if (this.#visit && !frame.sessionId) return;
    this.#sessions.moved(frame);
    if (!this.#visit) return void this.#arrive((this.#visit = new AbortController()).signal);
    if (!this.#isReady) return;
    // Nothing of one session's run may reach another's transcript.
    if (frame.sessionId !== this.link.getSnapshot().session.id) this.#runs.cut();
    this.#occupy(this.#sessions.follow());
  }

  async #arrive(signal: AbortSignal): Promise<void> {
    await this.#sessions.arrive(signal);
    if (signal.aborted) return;
    this.#isReady = true;
    this.#lastFault = undefined;
    this.link.emit({ type: 'connection', connection: 'open' });
    this.#awaitingReady.forEach((resolve) => resolve());
    this.#awaitingReady.clear();
    void this.#actions.discover();
    this.#cutReply.watch();
  }

  #dropped(): void {
    const wasReady = this.#isReady;
    this.#visit?.abort();
    this.#visit = undefined;
    this.#isReady = false;
    this.#cutReply.stop();
    if (wasReady) this.link.emit({ type: 'connection', connection: 'reconnecting' });
    this.#commands.cut();
    this.#runs.cut();
  }

  /** Every attempt meets the same fault, so it is shown once. */
  #fault(error: ChatError): void {
    if (error.message !== this.#lastFault) this.link.emit({ type: 'part', part: errorPart(error) });
    this.#lastFault = error.message;
  }
}
