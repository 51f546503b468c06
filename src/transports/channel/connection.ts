import { ChatError, errorPart } from '../../core/chat-error.js';
import type { Decision, Message } from '../../core/model.js';
import type { Action, Connection, Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { mayRound, parseJsonOrText } from '../json.js';
import { EVENT_TOO_LARGE, MAX_EVENT } from '../limits.js';
import { waitAtMost, Wakeup } from '../timers.js';
import { Actions } from './actions.js';
import { chatFrame } from './chat-frame.js';
import { Commands } from './commands.js';
import { CutOffPoller } from './cut-off-poller.js';
import { isReadable, sessionOf } from './frames.js';
import { History } from './history.js';
import type { ChannelOptions } from './options.js';
import { ChannelRest } from './rest.js';
import { Runs } from './runs.js';
import { Sessions } from './sessions.js';
import { Socket } from './socket.js';

const RECONNECT_MS = 10_000;

/** One conversation's connection to a channel server. It routes each frame, and holds a message until it can go. */
export class ChannelConnection implements Connection {
  readonly #socket: Socket;
  readonly #commands = new Commands();
  readonly #runs: Runs;
  readonly #history: History;
  readonly #cutOffPoller: CutOffPoller;
  readonly #sessions: Sessions;
  readonly #actions: Actions;
  /** Exists from a socket's `connected` frame, and aborts when that socket closes. */
  #socketLifetime?: AbortController;
  #isReady = false;
  readonly #becameReady = new Wakeup();
  /** An action, or a move to another session, which a message must not overtake. */
  #busy?: Promise<unknown>;
  #lastErrorMessage?: string;

  constructor(
    private readonly link: Link,
    options: ChannelOptions,
  ) {
    const rest = new ChannelRest(options, link.signal);
    const socket = new Socket(
      options,
      {
        sessionToResume: () => this.#sessions.sessionToResume(),
        onMessage: (data) => this.#receive(data),
        onClose: () => this.#onClose(),
        onSetupError: (error) => this.#showError(error),
      },
      link.signal,
    );
    const write = (frame: object): void => socket.write(frame);
    this.#socket = socket;
    this.#history = new History(link, rest);
    this.#cutOffPoller = new CutOffPoller(link, this.#history);
    this.#runs = new Runs(link, write);
    this.#actions = new Actions(link, rest, this.#commands, write);
    this.#sessions = new Sessions({ link, options, rest, socket, commands: this.#commands, history: this.#history });
    socket.open();
  }

  async send(message: Message): Promise<void> {
    const frame = chatFrame(message);
    const replyId = this.link.getSnapshot().live?.id;
    const busy = this.#busy;
    if (this.#runs.windingDown) await this.#runs.windingDown;
    if (busy) await busy;
    const { live, messages } = this.link.getSnapshot();
    if (live?.id !== replyId) {
      // The reply ended during the wait. Only the visitor's Stop cancels the message.
      if (messages.findLast(({ id }) => id === replyId)?.status === 'stopped') return;
      this.link.emit({ type: 'run-start' });
    }
    if (!this.#isReady) throw new ChatError('network', 'The connection is down.');
    this.#runs.send(frame);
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
    this.#markBusy(work);
    await work;
  }

  async #whenReady(): Promise<void> {
    await waitAtMost(RECONNECT_MS, this.#becameReady.wait());
    if (!this.#isReady) throw new ChatError('network', 'The server cannot be reached.');
  }

  #markBusy(work: Promise<unknown>): void {
    const busy = Promise.allSettled([this.#busy, work]).then(() => {
      if (this.#busy === busy) this.#busy = undefined;
    });
    this.#busy = busy;
  }

  #receive(data: unknown): void {
    if (typeof data === 'string' && data.length > MAX_EVENT) {
      return this.link.emit({ type: 'part', part: { type: 'error', code: 'tooLarge', message: EVENT_TOO_LARGE } });
    }
    const value = typeof data === 'string' ? parseJsonOrText(data) : data;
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
    if (type === 'session_switched' || type === 'model_status') this.#actions.markExtended();
    if (type === 'turn_info' || type === 'model_status') this.link.emit({ type: 'session', session: sessionOf(frame) });
    if (type === 'connected' || (type === 'session_switched' && frame.sessionId)) return this.#onSessionFrame(frame);
    if (type === 'error' && !this.#socketLifetime)
      return this.#showError(new ChatError('server', asText(frame.message) ?? ''));
    this.#runs.read(frame, source);
    if (type === 'turn_info' && this.#isReady) this.#cutOffPoller.checkNow();
  }

  #onSessionFrame(frame: Fields): void {
    if (this.#socketLifetime && !frame.sessionId) return;
    this.#sessions.noteSession(frame);
    if (!this.#socketLifetime) {
      this.#socketLifetime = new AbortController();
      void this.#becomeReady(this.#socketLifetime.signal);
      return;
    }
    if (!this.#isReady) return;
    // Nothing of one session's run may reach another's transcript.
    if (frame.sessionId !== this.link.getSnapshot().session.id) this.#runs.cutOff();
    this.#markBusy(this.#sessions.followSwitch());
  }

  async #becomeReady(signal: AbortSignal): Promise<void> {
    await this.#sessions.join(signal);
    if (signal.aborted) return;
    this.#isReady = true;
    this.#lastErrorMessage = undefined;
    this.link.emit({ type: 'connection', connection: 'open' });
    this.#becameReady.notify();
    void this.#actions.discover();
    this.#cutOffPoller.start();
  }

  #onClose(): void {
    const wasReady = this.#isReady;
    this.#socketLifetime?.abort();
    this.#socketLifetime = undefined;
    this.#isReady = false;
    this.#cutOffPoller.stop();
    if (wasReady) this.link.emit({ type: 'connection', connection: 'reconnecting' });
    this.#commands.cutOff();
    this.#runs.cutOff();
  }

  /** Every attempt to connect meets the same error, so it is shown once. */
  #showError(error: ChatError): void {
    if (error.message !== this.#lastErrorMessage) this.link.emit({ type: 'part', part: errorPart(error) });
    this.#lastErrorMessage = error.message;
  }
}
