import type { CSSResult } from 'lit';

/** Past this, plain text is better than a blank. */
const PATIENCE_MS = 1000;

/** A module that loads when it is about to be needed. Its `styles`, if any, join the element that uses it. */
export class Lazy<T extends object> {
  module?: T & { readonly styles?: readonly CSSResult[] };
  /** It failed or is slow, so show the content plainly. */
  late = false;
  readonly #importer: () => Promise<T>;
  readonly #waiting = new Set<() => void>();
  #loading?: Promise<unknown>;

  constructor(importer: () => Promise<T>) {
    this.#importer = importer;
  }

  /** Settles when the module is here or late, and never rejects. `onChange` hears of either. */
  load(onChange?: () => void): Promise<unknown> {
    if (onChange && !this.module) this.#waiting.add(onChange);
    return (this.#loading ??= new Promise((resolve) => {
      const settle = (module?: T): void => {
        clearTimeout(timer);
        this.module = module;
        this.late = !module;
        this.#waiting.forEach((waiter) => waiter());
        if (module) this.#waiting.clear();
        resolve(module);
      };
      const timer = setTimeout(settle, PATIENCE_MS);
      this.#importer().then(settle, (error) => {
        console.error(error);
        settle();
      });
    }));
  }
}
