import type { WfElement } from './element.js';

export interface Remembered<T> {
  readonly value: T | undefined;
  set(value: T | undefined): void;
}

const stores = new WeakMap<object, { conversation?: string; values: Map<string, unknown> }>();

/**
 * One value that outlives the element showing it, such as whether a card is open: rows unmount as they scroll away.
 * It is kept beside the controller until the conversation changes. Setting it updates the element.
 */
export function remembered<T>(host: WfElement, key: string): Remembered<T> {
  const owner = host.chat ?? host;
  const conversation = host.chat?.getSnapshot().id;
  if (stores.get(owner)?.conversation !== conversation) stores.delete(owner);
  const store = stores.get(owner) ?? { conversation, values: new Map() };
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
