/** The pauses between attempts. After the last, only a new use or the network's return starts another. */
const RETRY_DELAYS_MS = [200, 500, 1000, 2000, 4000, 8000, 15_000, 30_000, 60_000];
/** A load is stalled, and worth telling the visitor about, once it has failed this often or taken this long. */
const STALL_FAILURES = 4;
const STALL_MS = 15_000;

/** The loads that have started and not yet arrived. */
export const pendingLoads = new Set<Lazy<unknown>>();

/** Fires `change` when a load stalls, fails again after that, or arrives. */
export const loadEvents = new EventTarget();

export function retryPendingLoads(): void {
  for (const lazy of pendingLoads) lazy.load();
}

/** Code that is fetched apart from the first bundle. A failed fetch is tried again until the code arrives. */
export class Lazy<T> {
  module?: T;
  /** Why the latest attempt failed. */
  error?: unknown;
  /** It is overdue. It may still arrive. */
  isStalled = false;

  readonly #importer: () => Promise<T>;
  #arrival?: Promise<T>;
  #delays: number[] = [];
  #endPause?: () => void;

  constructor(importer: () => Promise<T>) {
    this.#importer = importer;
  }

  /** Resolves when the module is here, however many attempts that takes. After a failure, a call tries at once. */
  load(): Promise<T> {
    this.#delays = [...RETRY_DELAYS_MS];
    this.#endPause?.();
    this.#arrival ??= this.#importUntilArrived();
    return this.#arrival;
  }

  /** Loads it, and resolves once it has arrived or stalled. For what should go on without it rather than wait. */
  async settled(): Promise<void> {
    this.load();
    while (!this.module && !this.isStalled) {
      await new Promise((resolve) => loadEvents.addEventListener('change', resolve, { once: true }));
    }
  }

  async #importUntilArrived(): Promise<T> {
    pendingLoads.add(this);
    // Node has no such event.
    globalThis.addEventListener?.('online', retryPendingLoads);
    const stallTimer = setTimeout(() => this.#stall(), STALL_MS);
    for (let failures = 1; !this.module; failures++) {
      try {
        this.module = await this.#importer();
      } catch (error) {
        this.error = error;
        if (failures >= STALL_FAILURES) this.#stall();
        await this.#pause(this.#delays.shift());
      }
    }
    clearTimeout(stallTimer);
    this.isStalled = false;
    pendingLoads.delete(this);
    loadEvents.dispatchEvent(new Event('change'));
    return this.module;
  }

  #stall(): void {
    if (!this.isStalled) console.error('wf-chat cannot load part of its code.', this.error ?? 'The server is silent.');
    this.isStalled = true;
    loadEvents.dispatchEvent(new Event('change'));
  }

  #pause(ms: number | undefined): Promise<void> {
    return new Promise((resolve) => {
      this.#endPause = resolve;
      if (ms !== undefined) setTimeout(resolve, ms);
    });
  }
}
