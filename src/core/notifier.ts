const FRAME_MS = 16;
/** Painting costs more than anything else a token causes, so text updates are throttled to about 22 a second. */
const TEXT_MS = 45;

/** Tells subscribers of changes, at most once a frame. It runs on timers, which a hidden tab still gets. */
export class Notifier {
  readonly subscribers = new Set<() => void>();
  #timer?: ReturnType<typeof setTimeout>;
  #dueAt = Infinity;
  #notifiedAt = -Infinity;
  /** Text has a throttle of its own, so that a keystroke does not hold the next words back. */
  #textAt = -Infinity;
  #hasText = false;

  schedule(isText: boolean): void {
    this.#hasText ||= isText;
    const dueAt = Math.max(this.#notifiedAt + FRAME_MS, isText ? this.#textAt + TEXT_MS : 0);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#notify(), Math.max(0, dueAt - performance.now()));
  }

  #notify(): void {
    this.#dueAt = Infinity;
    this.#notifiedAt = performance.now();
    if (this.#hasText) this.#textAt = this.#notifiedAt;
    this.#hasText = false;
    // Each on its own, so that one that throws silences no other.
    this.subscribers.forEach((subscriber) => queueMicrotask(subscriber));
  }
}
