import type { ChatError } from '../../core/chat-error.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { Claims } from './claims.js';
import type { Commands } from './commands.js';
import { figuresOf, sessionOf } from './frames.js';
import type { History } from './history.js';
import { wasHeard } from './merge-history.js';
import { socketUrl, type ChannelOptions } from './options.js';
import { atMost } from './pause.js';
import { sessionPath, type ChannelRest } from './rest.js';
import type { Socket } from './socket.js';

/** How long a switch of session may take by the route, and by the frame, which early servers meet with silence. */
const ROUTE_MS = 3000;
const FRAME_MS = 1000;
/** How long chat waits for history. Past this, history joins the transcript when it comes. */
const HISTORY_MS = 1000;

/** The session that each host's previous conversation was on. */
const previous = new WeakMap<ChannelOptions, { conversation: string; session?: string }>();

interface Parts {
  readonly link: Link;
  readonly options: ChannelOptions;
  readonly rest: ChannelRest;
  readonly socket: Socket;
  readonly commands: Commands;
  readonly history: History;
}

/** Gets each new socket onto the conversation's session, and tells the truth when it cannot. */
export class Sessions {
  /** The session that the server has this socket on. */
  #current?: string;
  /** The id that the server knows this socket by, which a switch does not change. */
  #socketId?: string;
  #isFirst = true;
  /** A session that another tab has. */
  #denied?: string;
  readonly #claims: Claims;

  constructor(private readonly parts: Parts) {
    const { link, options, socket } = parts;
    this.#claims = new Claims(socketUrl(options.endpoint).host, link.signal, () => {
      this.#denied = this.#shown;
      this.#claims.hold();
      socket.open();
    });
  }

  /** The session to resume, unless another tab has it. */
  async wish(): Promise<string | undefined> {
    const session = this.#shown;
    if (!session || session === this.#denied) return undefined;
    if (await this.#claims.take(session)) return session;
    this.#denied = session;
    return undefined;
  }

  /** Takes note of a `connected` or `session_switched` frame. */
  moved(frame: Fields): void {
    this.#current = asText(frame.sessionId);
    const old = this.#current === this.#shown ? {} : { mode: undefined };
    if (frame.type === 'session_switched') this.parts.socket.refusesQuery = false;
    this.parts.link.emit({ type: 'session', session: { ...old, ...sessionOf(frame) } });
  }

  /** Follows a socket's first `connected`. `signal` aborts when that socket closes. */
  async arrive(signal: AbortSignal): Promise<void> {
    const { link, history } = this.parts;
    const wished = this.#shown;
    this.#socketId = this.#current;
    this.#claims.hold(this.#socketId, wished === this.#denied ? undefined : wished);
    const isStale = this.#isStale();
    if (wished && wished !== this.#current && wished !== this.#denied) await this.#reach(wished, signal);
    else if (isStale) await atMost(ROUTE_MS * 2, this.#startAnew(signal));
    if (signal.aborted) return;

    const isFirst = this.#isFirst;
    const session = this.#adopt();
    this.#isFirst = false;
    if (wished && session !== wished) {
      // What was wished for can still be read, though a saved copy is better than an early server's last 50 events.
      const hasMessages = link.getSnapshot().messages.some(({ status, role }) => status || role === 'user');
      if (hasMessages || (isFirst && (await atMost(HISTORY_MS, history.open(wished))) !== 0)) history.sayLost(wished);
    } else if (session && !isStale) {
      await atMost(HISTORY_MS, isFirst ? this.#open(session, !wished) : history.catchUp(session));
    }
  }

  /** Follows a move that came later: for another mode, or by someone else's request. */
  async follow(): Promise<void> {
    if (!this.#current || this.#current === this.#shown) return;
    await atMost(HISTORY_MS, this.#open(this.#adopt()!, true, 0));
  }

  get #shown(): string | undefined {
    return this.parts.link.getSnapshot().session.id;
  }

  /** `isOther`: the messages on show are not from this session. */
  async #open(session: string, isOther: boolean, from?: number): Promise<void> {
    const { link, history } = this.parts;
    const shown = link.getSnapshot().messages;
    const count = await history.open(session, from);
    const isForgotten = count === 0 || (isOther && !count);
    if (isForgotten && session === this.#shown && wasHeard(shown)) history.sayLost(session);
  }

  #adopt(): string | undefined {
    const { link, options } = this.parts;
    const id = this.#current;
    if (id !== this.#shown) link.emit({ type: 'session', session: { ...figuresOf({}), id } });
    this.#claims.hold(this.#socketId, id);
    previous.set(options, { conversation: link.getSnapshot().id, session: id });
    return id;
  }

  /** A new chat, which the server has put back on the old one's session. */
  #isStale(): boolean {
    const { conversation, session } = previous.get(this.parts.options) ?? {};
    return !this.#shown && !!session && session === this.#current && conversation !== this.parts.link.getSnapshot().id;
  }

  async #startAnew(signal: AbortSignal): Promise<void> {
    const created = await this.parts.rest.send('POST', '/sessions', {}).catch(() => undefined);
    const id = asText(created?.id);
    if (id && !signal.aborted) await this.#reach(id, signal);
  }

  /** The spec switches by a route, late servers by a frame, and early ones not at all. */
  async #reach(sessionId: string, signal: AbortSignal): Promise<void> {
    const { rest, socket, commands } = this.parts;
    if (socket.refusesQuery) return;
    const attempt = (ms: number, start: () => unknown): Promise<ChatError | undefined> =>
      commands.expect(['connected', 'session_switched'], start, ms).then(
        () => undefined,
        (error) => error,
      );
    await attempt(ROUTE_MS, () => rest.send('POST', sessionPath(sessionId, '/switch')));
    // A late server would have honoured `clientId`.
    if (this.#current === sessionId || signal.aborted || socket.clientId) return;
    const failure = await attempt(FRAME_MS, () => socket.write({ type: 'switch_session', sessionId }));
    socket.refusesQuery = failure?.code === 'timeout' && sessionId === this.#shown;
  }
}
