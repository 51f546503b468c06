const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;
/** Long enough for a tunnel. */
const TOTAL_WAIT_MS = 10 * 60_000;

/** Spaces out the attempts to resume a run. The first is made at once. */
export class Backoff {
  #nextWait = 0;
  #totalWait = 0;

  get hasGivenUp(): boolean {
    return this.#totalWait >= TOTAL_WAIT_MS;
  }

  /** Resolves when the next attempt is due, which is at once if the browser comes back online. Throws on abort. */
  async wait(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const ms = this.#nextWait;
    this.#nextWait = Math.min(ms * 2 || FIRST_WAIT_MS, LONGEST_WAIT_MS);
    this.#totalWait += ms;
    if (!ms) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(wake, ms);
      function wake(): void {
        clearTimeout(timer);
        signal.removeEventListener('abort', wake);
        globalThis.removeEventListener?.('online', wake);
        resolve();
      }
      signal.addEventListener('abort', wake);
      // Node has no such event.
      globalThis.addEventListener?.('online', wake);
    });
    signal.throwIfAborted();
  }
}
