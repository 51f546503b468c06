import type { ChatError } from '../../core/chat-error.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { waitAtMost } from '../timers.js';
import type { Commands } from './commands.js';
import { figuresOf, sessionOf } from './frames.js';
import type { History } from './history.js';
import { hasDeliveredMessage } from './merge-history.js';
import { socketUrl, type ChannelOptions } from './options.js';
import { sessionPath, type ChannelRest } from './rest.js';
import { SessionLock } from './session-lock.js';
import type { Socket } from './socket.js';

/** How long a switch of session may take by the REST route. */
const SWITCH_ROUTE_MS = 3000;
/** How long it may take by the `switch_session` frame, which Hyacinth 1ddd5e10 never answers. */
const SWITCH_FRAME_MS = 1000;
/** How long creating a session and switching to it may take. */
const NEW_SESSION_MS = 6000;
/** How long chat waits for history. Past this, history joins the transcript when it comes. */
const HISTORY_MS = 1000;

/** The session that each host's previous conversation was on. */
const previousSessions = new WeakMap<ChannelOptions, { conversation: string; session?: string }>();

interface Dependencies {
  readonly link: Link;
  readonly options: ChannelOptions;
  readonly rest: ChannelRest;
  readonly socket: Socket;
  readonly commands: Commands;
  readonly history: History;
}

/** Gets each new socket onto the conversation's session, and shows a notice when it cannot. */
export class Sessions {
  /** The session that the server has this socket on. */
  #serverSession?: string;
  /** The id that the server knows this socket by, which a switch does not change. */
  #socketId?: string;
  #isFirstSocket = true;
  /** A session that another tab has. */
  #lockedElsewhere?: string;
  readonly #lock: SessionLock;

  constructor(private readonly deps: Dependencies) {
    const { link, options, socket } = deps;
    this.#lock = new SessionLock(socketUrl(options.endpoint).host, link.signal, () => {
      this.#lockedElsewhere = this.#shownSession;
      this.#lock.hold();
      socket.open();
    });
  }

  /** The session to resume, unless another tab has it. */
  async sessionToResume(): Promise<string | undefined> {
    const session = this.#shownSession;
    if (!session || session === this.#lockedElsewhere) return undefined;
    if (await this.#lock.acquire(session)) return session;
    this.#lockedElsewhere = session;
    return undefined;
  }

  /** Takes note of a `connected` or `session_switched` frame. */
  noteSession(frame: Fields): void {
    this.#serverSession = asText(frame.sessionId);
    // The old mode does not carry over to another session.
    const cleared = this.#serverSession === this.#shownSession ? {} : { mode: undefined };
    if (frame.type === 'session_switched') this.deps.socket.refusesQuery = false;
    this.deps.link.emit({ type: 'session', session: { ...cleared, ...sessionOf(frame) } });
  }

  /** Follows a socket's first `connected`. `signal` aborts when that socket closes. */
  async join(signal: AbortSignal): Promise<void> {
    const { history } = this.deps;
    const wanted = this.#shownSession;
    this.#socketId = this.#serverSession;
    this.#lock.hold(this.#socketId, wanted === this.#lockedElsewhere ? undefined : wanted);
    const isOnPreviousSession = this.#isOnPreviousSession();
    const mustSwitch = wanted && wanted !== this.#serverSession && wanted !== this.#lockedElsewhere;
    if (mustSwitch) await this.#switchTo(wanted, signal);
    else if (isOnPreviousSession) await waitAtMost(NEW_SESSION_MS, this.#createSession(signal));
    if (signal.aborted) return;

    const isFirst = this.#isFirstSocket;
    const session = this.#adoptServerSession();
    this.#isFirstSocket = false;
    if (wanted && session !== wanted) {
      await this.#showLostSession(wanted, isFirst);
    } else if (session && !isOnPreviousSession) {
      const loading: Promise<unknown> = isFirst
        ? this.#showHistory(session, { isOtherSession: !wanted })
        : history.catchUp(session);
      await waitAtMost(HISTORY_MS, loading);
    }
  }

  /** Follows a move that came later: for another mode, or by someone else's request. */
  async followSwitch(): Promise<void> {
    if (!this.#serverSession || this.#serverSession === this.#shownSession) return;
    await waitAtMost(HISTORY_MS, this.#showHistory(this.#adoptServerSession()!, { isOtherSession: true, from: 0 }));
  }

  get #shownSession(): string | undefined {
    return this.deps.link.getSnapshot().session.id;
  }

  /** The socket could not get onto `session`. Its messages can still be read, above a notice. */
  async #showLostSession(session: string, isFirstSocket: boolean): Promise<void> {
    const { link, history } = this.deps;
    // A saved copy is kept, since it is better than the last 50 events, which are all that Hyacinth 1ddd5e10 gives.
    const hasMessages = link.getSnapshot().messages.some(({ status, role }) => status || role === 'user');
    if (hasMessages) return history.markLost(session);
    if (!isFirstSocket) return;
    const messageCount = await waitAtMost(HISTORY_MS, history.open(session));
    if (messageCount !== 0) history.markLost(session);
  }

  /** `isOtherSession`: the messages on show are not from this session. Those before `from` stay. */
  async #showHistory(
    session: string,
    { isOtherSession, from }: { isOtherSession: boolean; from?: number },
  ): Promise<void> {
    const { link, history } = this.deps;
    const shown = link.getSnapshot().messages;
    const count = await history.open(session, from);
    const isForgotten = count === 0 || (isOtherSession && count === undefined);
    if (isForgotten && session === this.#shownSession && hasDeliveredMessage(shown)) history.markLost(session);
  }

  #adoptServerSession(): string | undefined {
    const { link, options } = this.deps;
    const id = this.#serverSession;
    if (id !== this.#shownSession) link.emit({ type: 'session', session: { ...figuresOf({}), id } });
    this.#lock.hold(this.#socketId, id);
    previousSessions.set(options, { conversation: link.getSnapshot().id, session: id });
    return id;
  }

  /** Whether this is a new chat that the server has put back on the previous chat's session. */
  #isOnPreviousSession(): boolean {
    const { conversation, session } = previousSessions.get(this.deps.options) ?? {};
    const isNewChat = !this.#shownSession && conversation !== this.deps.link.getSnapshot().id;
    return isNewChat && !!session && session === this.#serverSession;
  }

  async #createSession(signal: AbortSignal): Promise<void> {
    const created = await this.deps.rest.send('POST', '/sessions', {}).catch(() => undefined);
    const id = asText(created?.id);
    if (id && !signal.aborted) await this.#switchTo(id, signal);
  }

  /** The spec switches by a route, Hyacinth 0bc577e0 by a frame, and 1ddd5e10 not at all. */
  async #switchTo(sessionId: string, signal: AbortSignal): Promise<void> {
    const { rest, socket } = this.deps;
    if (socket.refusesQuery) return;
    await this.#trySwitch(() => rest.send('POST', sessionPath(sessionId, '/switch')), SWITCH_ROUTE_MS);
    // A server that knows the frame would already have honoured `clientId`.
    if (this.#serverSession === sessionId || signal.aborted || socket.clientId) return;
    const failure = await this.#trySwitch(() => socket.write({ type: 'switch_session', sessionId }), SWITCH_FRAME_MS);
    // The server that ignores the frame is also the one that refuses a query string.
    socket.refusesQuery = failure?.code === 'timeout' && sessionId === this.#shownSession;
  }

  /** Resolves to the error, if the server does not confirm the switch. */
  async #trySwitch(send: () => unknown, timeoutMs: number): Promise<ChatError | undefined> {
    try {
      await this.deps.commands.run(send, ['connected', 'session_switched'], timeoutMs);
      return undefined;
    } catch (error) {
      return error as ChatError;
    }
  }
}
