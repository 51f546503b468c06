export type Timer = ReturnType<typeof setTimeout>;

/** With no time given, it only lets the page's other tasks run. */
export const sleep = (ms = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Settles as `work` does, or resolves to undefined after `ms`. The work goes on either way. */
export function waitAtMost<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: Timer;
  const timeout = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  return Promise.race([work, timeout]).finally(() => clearTimeout(timer));
}

/** Lets async code wait until something else says that it may go on. */
export class Wakeup {
  #waiting: (() => void)[] = [];

  /** Resolves at the next `notify()`. */
  wait(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  notify(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
