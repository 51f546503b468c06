import type { ConversationChanges } from '../core/store.js';

/** `changes`, less whatever `later` does over. */
function without(changes: ConversationChanges, { put = [], remove = [] }: ConversationChanges): ConversationChanges {
  const touched = new Set(put.map(({ position }) => position).concat(remove));
  return {
    ...changes,
    put: changes.put?.filter(({ position }) => !touched.has(position)),
    remove: changes.remove?.filter((position) => !touched.has(position)),
  };
}

/** One change that does what these two do in turn. */
export function combine(first: ConversationChanges = {}, second: ConversationChanges = {}): ConversationChanges {
  const { fields, put = [], remove = [], isLatest = false } = without(first, second);
  return {
    fields: { ...fields, ...second.fields },
    put: put.concat(second.put ?? []),
    remove: remove.concat(second.remove ?? []),
    isLatest: isLatest || !!second.isLatest,
  };
}
