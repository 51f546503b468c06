/** A host's own store, as small as one can be. `writes` records each write, and `before` runs ahead of each call. */
export function memoryStore() {
  const conversations = new Map();
  const latest = new Map();
  const under = (key) => conversations.get(key) ?? conversations.set(key, new Map()).get(key);
  const copy = (value) => JSON.parse(JSON.stringify(value));
  const store = {
    writes: [],
    before: undefined,
    async latest(key) {
      await store.before?.('latest');
      return latest.get(key);
    },
    async list(key) {
      return [...under(key)]
        .filter(([, { fields }]) => fields.updatedAt)
        .map(([id, { fields }]) => ({ id, ...fields }));
    },
    async read(key, id, { limit, before }) {
      await store.before?.(before ? 'older' : 'read');
      if (!under(key).has(id)) return undefined;
      const { fields, messages } = under(key).get(id);
      const positions = [...messages.keys()].filter((position) => !before || position < before).sort();
      return copy({ fields, messages: positions.slice(-limit).map((position) => messages.get(position)) });
    },
    async write(key, id, changes) {
      await store.before?.('write');
      const { fields, put = [], remove = [], isLatest } = copy(changes);
      const saved = under(key).get(id) ?? { fields: {}, messages: new Map() };
      Object.assign(saved.fields, fields);
      for (const position of remove) saved.messages.delete(position);
      for (const one of put) saved.messages.set(one.position, one);
      under(key).set(id, saved);
      if (isLatest) latest.set(key, id);
      store.writes.push({ key, id, fields, put, remove });
    },
    async delete(key, id) {
      under(key).delete(id);
    },
  };
  return store;
}
