import type { ReactiveElement } from 'lit';

/** A cached answer from the server. It is fetched when first read, and its readers update when it changes. */
export class Resource<T> {
  value?: T;
  /** Why the last fetch failed. The value is then dropped, since it may be out of date. */
  error?: unknown;
  readonly #readers = new Set<ReactiveElement>();
  #latestRequest?: Promise<void>;

  constructor(private readonly fetch: () => Promise<T>) {}

  read(reader: ReactiveElement): T | undefined {
    this.#readers.add(reader);
    if (!this.#latestRequest) void this.refresh();
    return this.value;
  }

  /** Never rejects. If a later request starts meanwhile, this one's answer is dropped and the later one is awaited. */
  refresh(): Promise<void> {
    const request: Promise<void> = this.fetch().then(
      (value) => this.#settle(request, { value }),
      (error) => this.#settle(request, { error }),
    );
    this.#latestRequest = request;
    return request;
  }

  #settle(request: Promise<void>, result: { value?: T; error?: unknown }): Promise<void> | void {
    if (request !== this.#latestRequest) return this.#latestRequest;
    this.value = result.value;
    this.error = result.error;
    for (const reader of this.#readers) reader.requestUpdate();
    this.#readers.clear();
  }
}
