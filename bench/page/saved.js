// What the storage suite does in the page. It knows IndexedDB, and nothing of our format.
import { frame, lastText, until } from './dom.js';

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function load(url) {
  window.chat.load(await (await fetch(url)).json());
}

export async function countRecords() {
  let count = 0;
  for (const { name } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      count += await result(database.transaction(store).objectStore(store).count());
    }
    database.close();
  }
  return count;
}

export const countMessages = () => window.chat.controller.getSnapshot().messages.length;

/** The ms from mounting until `marker` is painted. */
export async function reopen(attributes, marker) {
  const start = performance.now();
  await window.probe.mount(attributes);
  await until(() => lastText(window.chat, 2000).includes(marker));
  await frame();
  return performance.now() - start;
}

const written = { records: 0, bytes: 0 };

export function watchWrites() {
  for (const method of ['add', 'put', 'delete']) {
    const original = IDBObjectStore.prototype[method];
    IDBObjectStore.prototype[method] = function (value, ...rest) {
      written.records++;
      written.bytes += JSON.stringify(value).length;
      return original.call(this, value, ...rest);
    };
  }
}

export const writes = () => written;
