import { waitAtMost, Wakeup } from '../timers.js';

/** How long the next message waits for the last frames of an interrupted run. */
const WIND_DOWN_MS = 500;

/** The `turn_info` of a run that ended without one. It may yet come, and must not end the next run. */
export class PendingTurnInfo {
  /** Resolves when the server is likely to be done with the run. */
  readonly finished: Promise<void>;
  readonly #settled = new Wakeup();

  constructor(readonly endedBy: 'interrupt' | 'flush') {
    this.finished = waitAtMost(endedBy === 'interrupt' ? WIND_DOWN_MS : 0, this.#settled.wait());
  }

  /** The frame came, or it no longer can. */
  settle(): void {
    this.#settled.notify();
  }
}
