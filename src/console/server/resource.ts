import type { ReactiveElement } from 'lit';

/** Something that the server holds. It is fetched when first read, and its readers update when it changes. */
export class Resource<T> {
  value?: T;
  /** Why the last fetch failed. There is then no value, since it may no longer be true. */
  error?: unknown;
  readonly #readers = new Set<ReactiveElement>();
  #latest?: Promise<void>;

  constructor(private readonly fetch: () => Promise<T>) {}

  read(reader: ReactiveElement): T | undefined {
    this.#readers.add(reader);
    if (!this.#latest) void this.refresh();
    return this.value;
  }

  /** Never rejects. An answer that a later request has overtaken is dropped. */
  refresh(): Promise<void> {
    const settle = (value?: T, error?: unknown): Promise<void> | void => {
      if (request !== this.#latest) return this.#latest;
      Object.assign(this, { value, error });
      for (const reader of this.#readers) reader.requestUpdate();
      this.#readers.clear();
    };
    const request = (this.#latest = this.fetch().then(settle, (error) => settle(undefined, error)));
    return request;
  }
}
