import { newId } from '../../core/state.js';
import { sleep } from '../timers.js';

/** How long other tabs get to object. */
const OBJECTION_MS = 250;

interface LockMessage {
  /** A chat says `want`, and then `took` unless another says `mine` in time. */
  readonly says: 'want' | 'mine' | 'took';
  readonly session: string;
  readonly from: string;
}

/**
 * Keeps each session to one chat across a site's tabs, because a second socket with the same id silently disables the
 * first. Web Locks would do, but plain `http:` pages lack them.
 */
export class SessionLock {
  readonly #id = newId();
  readonly #channel: BroadcastChannel;
  #held: readonly (string | undefined)[] = [];
  #requested?: string;

  /** `onLost`: this tab was too slow to object, and another now has its session. */
  constructor(
    server: string,
    private readonly signal: AbortSignal,
    private readonly onLost: () => void,
  ) {
    this.#channel = new BroadcastChannel(`wf-chat sessions ${server}`);
    this.#channel.onmessage = ({ data }) => this.#receive(data);
    signal.addEventListener('abort', () => this.#channel.close());
  }

  /** Resolves to whether the session is now this chat's. */
  async acquire(session: string): Promise<boolean> {
    if (this.#held.includes(session)) return true;
    this.#requested = session;
    this.#broadcast('want', session);
    await sleep(OBJECTION_MS);
    if (this.#requested !== session) return false;
    this.#requested = undefined;
    this.hold(session);
    this.#broadcast('took', session);
    return true;
  }

  /** Holds these sessions, which the server assigned, and releases any other. */
  hold(...sessions: (string | undefined)[]): void {
    this.#held = sessions;
  }

  #receive({ says, session, from }: LockMessage): void {
    if (this.#held.includes(session)) {
      if (says === 'want') this.#broadcast('mine', session);
      if (says === 'took') this.onLost();
    } else if (this.#requested === session) {
      // Of two chats that request it at once, the lower id wins.
      if (says === 'want' && this.#id < from) this.#broadcast('mine', session);
      else this.#requested = undefined;
    }
  }

  #broadcast(says: LockMessage['says'], session: string): void {
    if (!this.signal.aborted) this.#channel.postMessage({ says, session, from: this.#id } satisfies LockMessage);
  }
}
