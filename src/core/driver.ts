import type { Change } from './changes.js';
import { ChatError, errorPart, messageOf } from './chat-error.js';
import { ConnectionAttempt } from './connection-attempt.js';
import { safely, type Dispatcher } from './dispatcher.js';
import type { ChatEvent } from './events.js';
import type { Approval, Decision } from './model.js';
import { hasMessages, toolAsking } from './select.js';
import type { ChatState } from './state.js';
import type { Action, Connection, Link, Transport } from './transport.js';

/** What a transport says about its server, rather than about a reply. */
const SERVER_EVENTS = new Set<ChatEvent['type']>(['connection', 'capabilities', 'session', 'history']);

/** Holds the connection, and asks of it what the run needs: to start, go on, resume or stop. */
export class Driver {
  transport?: Transport;
  #attempt?: ConnectionAttempt;
  #endLoading?: () => void;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly expose: Link['expose'],
  ) {
    dispatcher.observers.add((change, before, state) => this.#react(change, before, state));
  }

  get isConnected(): boolean {
    return !!this.#attempt && !this.#attempt.hasFailed;
  }

  /** Whether the run under way can be left, and picked up again. */
  get canResume(): boolean {
    return !!(this.#attempt?.connection?.resumes ?? this.transport?.resumes);
  }

  get #state(): ChatState {
    return this.dispatcher.state;
  }

  /** A failed attempt is repeated only with `retry`, which is for something that the visitor did. */
  connect({ retry = false } = {}): ConnectionAttempt {
    if (this.#attempt && !(retry && this.#attempt.hasFailed)) return this.#attempt;
    const { transport } = this;
    if (transport?.eager) this.#dispatch({ type: 'connection', connection: 'connecting' });
    const link = { getSnapshot: () => this.#transportsView(), emit: this.#receive, expose: this.expose };
    const attempt = new ConnectionAttempt(transport, link, this.#state.isLoading ? this.#loading() : undefined);
    this.#attempt = attempt;
    attempt.ready.then(
      () => this.resume(),
      (error) => {
        if (attempt.isClosed) return;
        // A detached run has now lost its chance.
        queueMicrotask(() => attempt.isClosed || this.resume());
        if (!transport?.eager) return;
        this.#dispatch({ type: 'connection' });
        // With no run to carry the error, it stands alone.
        if (!this.#state.live) this.#dispatch({ type: 'part', part: errorPart(error) });
      },
    );
    return attempt;
  }

  /** Lets go of the server. A run is detached if it can be resumed, and otherwise cut off. */
  disconnect(canResume = this.canResume): void {
    const wasReading = !!this.#attempt;
    this.#attempt?.close();
    this.#attempt = undefined;
    const { run } = this.#state;
    if (!run || run.isElsewhere || (!wasReading && canResume)) return;
    this.#dispatch({ type: 'detach' });
    if (!canResume && run.status !== 'waiting') this.#fail(new ChatError('cutOff'));
  }

  /** Has the transport start the run that has just been opened. */
  send(): void {
    const message = this.#state.messages.at(-1)!;
    this.#carry((connection) => connection.send(message));
  }

  stop(): void {
    this.#dispatch({ type: 'stop' });
    const { run } = this.#state;
    if (!run || run.isElsewhere) return;
    const connection = this.#attempt?.connection;
    safely(() => connection?.stop());
    // Only a stream can take its time to end.
    const isServersToEnd = connection && run.status === 'streaming';
    if (!isServersToEnd) this.#dispatch({ type: 'run-end', outcome: 'stopped' });
  }

  async decide(id: string, decision: Decision): Promise<void> {
    const current = (): Approval | undefined => toolAsking(this.#state.live, id)?.approval;
    if (current()?.status !== 'open' || !current()?.choices.includes(decision.type)) return;
    this.#dispatch({ type: 'decide', id, decision });
    if (this.#state.run?.isElsewhere) return;
    const attempt = this.connect({ retry: true });
    const isStillSending = (): boolean => !attempt.isClosed && current()?.status === 'sending';
    let outcome: Change = { type: 'approval-update', id, changes: { status: 'decided' } };
    try {
      const connection = attempt.connection ?? (await attempt.ready);
      if (connection.continue) outcome = { type: 'collect', id, decision };
      else if (isStillSending()) await connection.decide?.(id, decision);
    } catch (error) {
      outcome = {
        type: 'approval-update',
        id,
        changes: { status: 'open', decision: undefined, error: messageOf(error) },
      };
    }
    if (isStillSending()) this.#dispatch(outcome);
  }

  async loadOlder(): Promise<void> {
    await this.#attempt?.connection?.loadOlder?.();
  }

  async perform(action: Action): Promise<void> {
    const connection = await this.connect({ retry: true }).ready;
    if (!connection.perform) throw new ChatError('refused', `This transport has no ${action.type} action.`);
    await connection.perform(action);
  }

  /** Picks up a run that no page is reading: the detached one, or one that only the server knows of. */
  async resume(): Promise<void> {
    const { run, live, isLoading, isNamed } = this.#state;
    if (isLoading || run?.isElsewhere || (run && run.status !== 'detached')) return;
    const isWorthAsking = this.transport?.resumes && (isNamed || hasMessages(this.#state));
    const attempt = this.#attempt;
    if (isWorthAsking && !attempt?.hasFailed) {
      // Once there is a connection, it comes back here.
      if (!attempt) this.connect();
      if (!attempt?.connection) return;
      await attempt.connection.resume?.().catch(console.error);
      if (attempt.isClosed) return;
    }
    const isStillDetached = this.#state.live?.id === live?.id && this.#state.run?.status === 'detached';
    if (isStillDetached) this.#dispatch({ type: 'cut-off' });
  }

  #react(change: Change, before: ChatState, state: ChatState): void {
    if (before.isLoading && !state.isLoading) {
      this.#endLoading?.();
      this.resume();
    }
    const isTakenOver = change.type === 'detach' && before.run?.isElsewhere;
    if (isTakenOver) this.resume();
    // Later, so that a transport finishes with one stream before it is handed the next.
    if (change.type === 'collect' || change.type === 'run-end') queueMicrotask(() => this.#continueIfAnswered());
  }

  #continueIfAnswered(): void {
    const { run } = this.#state;
    const isAnswered = run?.status === 'waiting' && run.requests.length && run.requests.every(({ answer }) => answer);
    if (!isAnswered || run.isElsewhere || !this.#attempt?.connection?.continue) return;
    this.#dispatch({ type: 'continue' });
    this.#carry((connection) => connection.continue!());
  }

  /** Hands the live run to the connection, once there is one. What that throws ends the run. */
  async #carry(start: (connection: Connection) => unknown): Promise<void> {
    const id = this.#state.live?.id;
    const attempt = this.connect({ retry: true });
    const isCurrent = (): boolean => !attempt.isClosed && !!id && this.#state.live?.id === id;
    try {
      const connection = attempt.connection ?? (await attempt.ready);
      if (this.#state.isLoading) await this.#loading();
      if (isCurrent()) await start(connection);
    } catch (error) {
      if (isCurrent()) this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#dispatch({ type: 'part', part: errorPart(error) });
    this.#dispatch({ type: 'run-end' });
  }

  #loading(): Promise<void> {
    const wakeEarlier = this.#endLoading;
    return new Promise((resolve) => {
      this.#endLoading = () => {
        this.#endLoading = undefined;
        wakeEarlier?.();
        resolve();
      };
    });
  }

  readonly #receive = (event: ChatEvent): void => {
    // Only its owner writes a reply.
    if (!this.#state.run?.isElsewhere || SERVER_EVENTS.has(event.type)) this.#dispatch(event);
  };

  /** During a replay, the transport reads back the reply that it is rebuilding. */
  #transportsView(): ChatState {
    const state = this.#state;
    return state.run?.replay ? { ...state, live: state.run.replay } : state;
  }

  #dispatch(change: Change): void {
    this.dispatcher.dispatch(change);
  }
}
