import type { ConversationChanges, SavedConversation } from '../core/store.js';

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

/** A page of a conversation as it will be once `changes` are written. */
export function applied(page: SavedConversation, changes: ConversationChanges): SavedConversation {
  const { fields = {}, put = [] } = combine({ fields: page.fields, put: page.messages }, changes);
  return { fields, messages: put.toSorted((a, b) => (a.position < b.position ? -1 : 1)) };
}
