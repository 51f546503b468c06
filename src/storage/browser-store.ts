import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { textOf } from '../core/select.js';
import type { ConversationFields, ConversationStore, SavedMessage } from '../core/store.js';
import { normalizeForSearch } from './normalize-for-search.js';

/** Values are JSON text. Each field is a record of its own, so that no write has to read first. */
interface Layout extends DBSchema {
  fields: { key: [key: string, field: string, id: string]; value: string };
  messages: { key: [key: string, id: string, position: string]; value: string };
}

/** A database that a later release has upgraded refuses to open, and so stays untouched. */
const LAYOUT_VERSION = 1;
const FIELDS = ['title', 'updatedAt', 'draftText', 'draftAttachments', 'queue', 'sessionId'] as const;
const SEARCH_BATCH = 200;

let connection: Promise<IDBPDatabase<Layout>> | undefined;

async function database(): Promise<IDBPDatabase<Layout>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Layout>('wf-chat', LAYOUT_VERSION, {
    upgrade(created) {
      created.createObjectStore('fields');
      created.createObjectStore('messages');
    },
    blocking(_from, _to, { target }) {
      (target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** Every key that starts so. An array sorts after any string. */
const under = (...start: string[]): IDBKeyRange => IDBKeyRange.bound(start, [...start, []]);

/** One field of all of a key's conversations, by id. An unreadable record hides none of the others. */
async function column(key: string, field: keyof ConversationFields): Promise<Map<string, unknown>> {
  const { store } = (await database()).transaction('fields');
  const [keys, values] = await Promise.all([store.getAllKeys(under(key, field)), store.getAll(under(key, field))]);
  return new Map(keys.map(([, , id], index) => [id, attempt(() => JSON.parse(values[index]!))]));
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Keeps conversations in IndexedDB. */
export const browserStore: ConversationStore = {
  async latest(key) {
    const id = await (await database()).get('fields', [key, 'latest', '']);
    return id === undefined ? id : JSON.parse(id);
  },

  async list(key) {
    const [times, titles] = await Promise.all([column(key, 'updatedAt'), column(key, 'title')]);
    return [...times].map(([id, time]) => ({ id, title: `${titles.get(id) ?? ''}`, updatedAt: Number(time) || 0 }));
  },

  async read(key, id, { limit, before }) {
    const transaction = (await database()).transaction(['fields', 'messages']);
    const values = await Promise.all(FIELDS.map((name) => transaction.objectStore('fields').get([key, name, id])));
    const range = IDBKeyRange.bound([key, id], [key, id, before ?? []], false, true);
    const messages: SavedMessage[] = [];
    for await (const { value } of transaction.objectStore('messages').iterate(range, 'prev')) {
      if (messages.push(JSON.parse(value)) === limit) break;
    }
    const fields = values.flatMap((value, index) => (value === undefined ? [] : [[FIELDS[index], JSON.parse(value)]]));
    return { fields: Object.fromEntries(fields), messages: messages.reverse() };
  },

  async write(key, id, { fields = {}, put = [], remove = [], isLatest }) {
    const transaction = (await database()).transaction(['fields', 'messages'], 'readwrite');
    const [fieldStore, messageStore] = [transaction.objectStore('fields'), transaction.objectStore('messages')];
    const requests = [
      ...remove.map((position) => messageStore.delete([key, id, position])),
      ...put.map((saved) => messageStore.put(JSON.stringify(saved), [key, id, saved.position])),
      ...Object.entries(fields).map(([name, value]) => fieldStore.put(JSON.stringify(value), [key, name, id])),
      isLatest && fieldStore.put(JSON.stringify(id), [key, 'latest', '']),
    ];
    // A page that is closing will not be there to see the requests succeed.
    transaction.commit();
    await Promise.all([transaction.done, ...requests]);
  },

  async delete(key, id) {
    const transaction = (await database()).transaction(['fields', 'messages'], 'readwrite');
    await Promise.all([
      transaction.done,
      transaction.objectStore('messages').delete(under(key, id)),
      ...FIELDS.map((name) => transaction.objectStore('fields').delete([key, name, id])),
    ]);
  },

  async search(key, query, signal) {
    const words = normalizeForSearch(query);
    const holdsWords = (json: string): boolean =>
      normalizeForSearch(textOf(JSON.parse(json).message.parts)).includes(words);
    const found = new Set<string>();
    for (let after: IDBValidKey = [key]; !signal.aborted;) {
      const { store } = (await database()).transaction('messages');
      const range: IDBKeyRange = IDBKeyRange.bound(after, [key, []], true);
      const [keys, values] = await Promise.all([
        store.getAllKeys(range, SEARCH_BATCH),
        store.getAll(range, SEARCH_BATCH),
      ]);
      for (const [index, [, id]] of keys.entries()) {
        if (!found.has(id) && attempt(() => holdsWords(values[index]!))) found.add(id);
      }
      const last = keys.at(-1);
      if (!last) break;
      after = found.has(last[1]) ? [key, last[1], []] : last;
    }
    return [...found];
  },
};
