import type { Link } from '../../core/transport.js';
import type { History } from './history.js';
import { endsCut } from './merge-history.js';

const DELAYS_MS = [1000, 3000, 10_000, 30_000, 60_000];

/** A run goes on after a disconnect, so for a while the history is asked for the rest of a reply that was cut off. */
export class CutReply {
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly link: Link,
    private readonly history: History,
  ) {}

  watch([delay, ...later]: readonly number[] = DELAYS_MS): void {
    this.stop();
    const { messages, session } = this.link.getSnapshot();
    if (delay === undefined || !session.id || !endsCut(messages)) return;
    const timer = (this.#timer = setTimeout(async () => {
      const isWorthMore = this.link.getSnapshot().live || (await this.history.catchUp(session.id!));
      if (timer === this.#timer) this.watch(isWorthMore ? later : []);
    }, delay));
  }

  /** A run ended, and it may be that one. */
  checkNow(): void {
    this.watch([0, ...DELAYS_MS]);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
