import { atMost } from './pause.js';

/** How long the next message waits for the last frames of an interrupted run. */
const WIND_DOWN_MS = 500;

/** The `turn_info` of a run that ended without one. It may yet come, and must not end the next run. */
export class LateEnd {
  /** Settles when the server is likely to be done with the run. */
  readonly over: Promise<unknown>;
  /** It came, or it no longer can. */
  settle!: () => void;

  constructor(readonly wasInterrupted: boolean) {
    this.over = atMost(wasInterrupted ? WIND_DOWN_MS : 0, new Promise<void>((resolve) => (this.settle = resolve)));
  }
}
