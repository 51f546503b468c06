import type { WfElement } from './element.js';

export interface Remembered<T> {
  readonly value: T | undefined;
  set(value: T | undefined): void;
}

const stores = new WeakMap<object, { openCount?: number; values: Map<string, unknown> }>();

/**
 * One value that outlives the element showing it, such as whether a card is open: rows unmount as they scroll away.
 * It is kept beside the controller until another conversation opens. Setting it updates the element.
 */
export function remembered<T>(host: WfElement, key: string): Remembered<T> {
  const owner = host.chat ?? host;
  const openCount = host.chat?.getSnapshot().openCount;
  if (stores.get(owner)?.openCount !== openCount) stores.delete(owner);
  const store = stores.get(owner) ?? { openCount, values: new Map() };
  stores.set(owner, store);
  return {
    get value() {
      return store.values.get(key) as T | undefined;
    },
    set(value) {
      if (value === undefined) store.values.delete(key);
      else store.values.set(key, value);
      host.requestUpdate();
    },
  };
}
