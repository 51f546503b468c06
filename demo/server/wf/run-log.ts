import { EventEmitter, once } from 'node:events';

/** A run's frames from its first, so that a client can join at any time and miss nothing. */
export class RunLog {
  /** The characters in its frames. */
  size = 0;
  /** Resolves when the last frame is in. */
  readonly finished: Promise<void>;
  readonly #frames: string[] = [];
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #abort = new AbortController();
  #isFinished = false;

  constructor(run: (send: (event: string, data: object) => void, signal: AbortSignal) => Promise<void>) {
    this.finished = run((event, data) => this.#add(event, data), this.#abort.signal).finally(() => {
      this.#isFinished = true;
      this.#changes.emit('change');
    });
  }

  stop(): void {
    this.#abort.abort();
  }

  /** The frames so far, and then each new one, until the run finishes or `signal` aborts. */
  async *read(signal: AbortSignal): AsyncGenerator<string> {
    let count = 0;
    while (!signal.aborted) {
      const unread = this.#frames.slice(count);
      count += unread.length;
      if (unread.length) yield unread.join('');
      else if (this.#isFinished) return;
      else await once(this.#changes, 'change', { signal }).catch(() => {});
    }
  }

  #add(event: string, data: object): void {
    const frame = `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
    this.#frames.push(frame);
    this.size += frame.length;
    this.#changes.emit('change');
  }
}
