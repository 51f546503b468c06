import { setImmediate, setTimeout } from 'node:timers/promises';

/** Waits about `ms` at the server's pace, and rejects when `signal` aborts. */
export type Pause = (ms: number, signal: AbortSignal) => Promise<void>;

/** At pace 0 a pause still yields to the event loop, so that a Stop can arrive. */
export function pauseAt(pace: number): Pause {
  return (ms, signal) => (pace ? setTimeout(ms * pace, undefined, { signal }) : setImmediate(undefined, { signal }));
}
