const FRAME_MS = 16;
/** Painting costs more than anything else a token causes, so growing text is shown about 22 times a second. */
const TEXT_MS = 44;

/** Tells subscribers of changes, at most once a frame. It runs on timers, which a hidden tab still gets. */
export class Notifier {
  readonly subscribers = new Set<() => void>();
  #timer?: ReturnType<typeof setTimeout>;
  #dueAt = Infinity;
  #notifiedAt = -Infinity;

  schedule(isText: boolean): void {
    const dueAt = this.#notifiedAt + (isText ? TEXT_MS : FRAME_MS);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#notify(), Math.max(0, dueAt - performance.now()));
  }

  #notify(): void {
    this.#dueAt = Infinity;
    this.#notifiedAt = performance.now();
    for (const subscriber of [...this.subscribers]) subscriber();
  }
}
