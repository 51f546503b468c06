import type { Link } from '../../core/transport.js';
import type { Protocol } from './protocol.js';
import type { HttpOptions } from './request.js';
import { Routes, runsOutlivePage } from './routes.js';
import { RunReader } from './run-reader.js';

/** Reads a conversation's runs, one at a time. */
export class Runner {
  readonly #routes: Routes;
  #reader?: RunReader;
  #resuming?: Promise<void>;

  constructor(
    private readonly link: Link,
    private readonly options: HttpOptions,
    private readonly protocol: Protocol,
  ) {
    this.#routes = new Routes(link, options);
    link.signal.addEventListener('abort', () => this.#reader?.close());
  }

  get keepsRun(): boolean {
    return this.#routes.keepsRun;
  }

  /** POSTs the conversation, with the answers if the live reply has any. */
  start(): Promise<void> {
    return this.#nextReader().start();
  }

  resume(): Promise<void> {
    if (!runsOutlivePage(this.options)) return Promise.resolve();
    // A second call shares the first, whose early end would mean that nothing is under way.
    this.#resuming ??= this.#nextReader()
      .resume()
      .finally(() => {
        this.#resuming = undefined;
      });
    return this.#resuming;
  }

  stop(): void {
    this.#reader?.close();
    if (runsOutlivePage(this.options)) this.#routes.stop();
    this.link.emit({ type: 'run-end', outcome: 'stopped' });
  }

  #nextReader(): RunReader {
    this.#reader?.close();
    this.#reader = new RunReader(this.link, this.options, this.protocol, this.#routes);
    return this.#reader;
  }
}
