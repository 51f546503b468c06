import type { CSSResult } from 'lit';

/** Past this, plain text is better than a blank. */
const PATIENCE_MS = 1000;

/** A module that loads when it is about to be needed. Its `styles`, if any, join the element that uses it. */
export class Lazy<T extends object> {
  module?: T & { readonly styles?: readonly CSSResult[] };
  /** It failed or is slow, so show the content plainly. */
  late = false;
  readonly #importer: () => Promise<T>;
  #waiting? = new Set<() => void>();
  #loading?: Promise<unknown>;

  constructor(importer: () => Promise<T>) {
    this.#importer = importer;
  }

  /** Settles when the module is here or has failed, and never rejects. `onChange` also hears when it is late. */
  load(onChange?: () => void): Promise<unknown> {
    if (onChange) this.#waiting?.add(onChange);
    if (this.#loading) return this.#loading;
    const timer = setTimeout(() => this.#tell(), PATIENCE_MS);
    return (this.#loading = this.#importer()
      .then((module) => (this.module = module), console.error)
      .then(() => {
        clearTimeout(timer);
        this.#tell();
        this.#waiting = undefined;
      }));
  }

  #tell(): void {
    this.late = !this.module;
    this.#waiting?.forEach((waiter) => waiter());
  }
}
