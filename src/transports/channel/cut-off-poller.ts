import type { Link } from '../../core/transport.js';
import type { Timer } from '../timers.js';
import type { History } from './history.js';
import { endsCutOff } from './merge-history.js';

const DELAYS_MS = [1000, 3000, 10_000, 30_000, 60_000];

/** A run goes on after a disconnect, so this polls the history for the rest of a reply that was cut off. */
export class CutOffPoller {
  #timer?: Timer;
  /** A reply was cut off, and the history has not been read since. It may no longer be the last. */
  #isBehind = false;

  constructor(
    private readonly link: Link,
    private readonly history: History,
  ) {}

  /** Polls after each of `delays`, for as long as the last reply is cut off or an earlier one may be completed. */
  start(delays: readonly number[] = DELAYS_MS): void {
    this.stop();
    const [delay, ...laterDelays] = delays;
    const { messages, session } = this.link.getSnapshot();
    const sessionId = session.id;
    this.#isBehind ||= endsCutOff(messages);
    if (delay === undefined || !sessionId || !this.#isBehind) return;
    const timer = setTimeout(async () => {
      const keepPolling = await this.#poll(sessionId);
      if (keepPolling && timer === this.#timer) this.start(laterDelays);
    }, delay);
    this.#timer = timer;
  }

  /** A run has just ended, and it may be the one that was cut off. */
  checkNow(): void {
    this.start([0, ...DELAYS_MS]);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Skips its turn while a reply streams. Resolves to false if the server's history cannot be reached. */
  async #poll(sessionId: string): Promise<boolean> {
    if (this.link.getSnapshot().live) return true;
    const isReachable = await this.history.catchUp(sessionId);
    // An answer that arrives during a run is dropped.
    if (!this.link.getSnapshot().live) this.#isBehind = false;
    return isReachable;
  }
}
