import { newId } from '../../core/state.js';
import { pause } from './pause.js';

/** How long other tabs get to object. */
const OBJECTION_MS = 250;

interface Note {
  readonly says: 'want' | 'mine' | 'took';
  readonly session: string;
  readonly from: string;
}

/**
 * Keeps each session to one chat across a site's tabs, because a second socket with the same id silently disables the
 * first. Web Locks would do, but plain `http:` pages lack them.
 */
export class Claims {
  readonly #name = newId();
  readonly #channel: BroadcastChannel;
  #held: readonly (string | undefined)[] = [];
  #wanted?: string;

  /** `onTaken`: this tab was too slow to object, and another now has its session. */
  constructor(
    server: string,
    private readonly signal: AbortSignal,
    private readonly onTaken: () => void,
  ) {
    this.#channel = new BroadcastChannel(`wf-chat sessions ${server}`);
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    signal.addEventListener('abort', () => this.#channel.close());
  }

  /** Resolves to whether the session is now this chat's. */
  async take(session: string): Promise<boolean> {
    if (this.#held.includes(session)) return true;
    this.#wanted = session;
    this.#say('want', session);
    await pause(OBJECTION_MS);
    if (this.#wanted !== session) return false;
    this.#wanted = undefined;
    this.hold(session);
    this.#say('took', session);
    return true;
  }

  /** Holds these, which the server gave, and lets any other go. */
  hold(...sessions: (string | undefined)[]): void {
    this.#held = sessions;
  }

  #hear({ says, session, from }: Note): void {
    if (this.#held.includes(session)) {
      if (says === 'want') this.#say('mine', session);
      if (says === 'took') this.onTaken();
    } else if (this.#wanted === session) {
      // Of two that want it at once, the lower name wins.
      if (says === 'want' && this.#name < from) this.#say('mine', session);
      else this.#wanted = undefined;
    }
  }

  #say(says: Note['says'], session: string): void {
    if (!this.signal.aborted) this.#channel.postMessage({ says, session, from: this.#name } satisfies Note);
  }
}
