// Reads and writes a page's IndexedDB as it is, without the code under test.

/** `{ version, stores }`, where each store is a list of `[key, value]`. */
export const dump = (page) =>
  page.evaluate(async () => {
    const opening = indexedDB.open('wf-chat');
    const database = await new Promise((resolve) => opening.addEventListener('success', () => resolve(opening.result)));
    const stores = {};
    for (const name of database.objectStoreNames) {
      const transaction = database.transaction(name);
      const [keys, values] = [transaction.objectStore(name).getAllKeys(), transaction.objectStore(name).getAll()];
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
      stores[name] = keys.result.map((key, index) => [key, values.result[index]]);
    }
    database.close();
    return { version: database.version, stores };
  });

/** Makes the database from a dump, on a page that has none yet. */
export const plant = (page, sample) =>
  page.evaluate(async ({ version, stores }) => {
    const opening = indexedDB.open('wf-chat', version);
    opening.addEventListener('upgradeneeded', () => {
      for (const [name, records] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(name);
        for (const [key, value] of records) store.put(value, key);
      }
    });
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    opening.result.close();
  }, sample);
