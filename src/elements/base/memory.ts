import type { WfElement } from './element.js';

export interface Remembered<T> {
  value: T | undefined;
}

const stores = new WeakMap<object, { conversation?: string; values: Map<string, unknown> }>();

/**
 * One value that outlives the element showing it, such as whether a card is open: rows unmount as they scroll away.
 * It is kept beside the controller until the conversation changes. Setting it updates the element.
 */
export function remembered<T>(host: WfElement, key: string): Remembered<T> {
  const owner = host.chat ?? host;
  const conversation = host.chat?.getSnapshot().id;
  let store = stores.get(owner);
  if (!store || store.conversation !== conversation) stores.set(owner, (store = { conversation, values: new Map() }));
  const { values } = store;
  return {
    get value() {
      return values.get(key) as T | undefined;
    },
    set value(value) {
      if (value === undefined) values.delete(key);
      else values.set(key, value);
      host.requestUpdate();
    },
  };
}
