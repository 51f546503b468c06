import type { RunLog } from './run-log.js';

/** How long a finished run waits for a client. */
export const KEEP_MS = 10 * 60_000;
/** The characters that may be kept in all. */
export const MAX_KEPT = 32 * 2 ** 20;

/** Each conversation's latest run, by the conversation's id, until a client has been given its end. */
export class KeptRuns {
  readonly #runs = new Map<string, { run: RunLog; expiry?: NodeJS.Timeout }>();

  get(id: string): RunLog | undefined {
    return this.#runs.get(id)?.run;
  }

  /** It takes the place of the conversation's earlier run. */
  async keep(id: string, run: RunLog): Promise<void> {
    this.drop(id);
    this.#runs.set(id, { run });
    await run.finished;
    const kept = this.#runs.get(id);
    if (kept?.run !== run) return;
    kept.expiry = setTimeout(() => this.drop(id), KEEP_MS);
    this.#trim();
  }

  /** Stops the conversation's run, and forgets it. */
  drop(id: string): void {
    const kept = this.#runs.get(id);
    kept?.run.stop();
    clearTimeout(kept?.expiry);
    this.#runs.delete(id);
  }

  dropAll(): void {
    for (const id of this.#runs.keys()) this.drop(id);
  }

  /** Drops finished runs, oldest first, until the rest fit. */
  #trim(): void {
    let size = [...this.#runs.values()].reduce((sum, { run }) => sum + run.size, 0);
    for (const [id, { run, expiry }] of this.#runs) {
      if (size <= MAX_KEPT) return;
      if (!expiry) continue;
      this.drop(id);
      size -= run.size;
    }
  }
}
