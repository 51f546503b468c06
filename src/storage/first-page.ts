import type { SavedConversation } from '../core/store.js';
import { pathTo } from '../core/tree.js';
import { decodeRows, type Row } from './rows.js';

/** How many rows open a conversation: 50 to show, and the one before them. */
export const FIRST_PAGE = 51;
/** With fewer messages of the branch on show, the page is mostly other versions, and not worth showing alone. */
const LEAST_SHOWN = 10;

export const mayHaveOlder = ({ messages }: SavedConversation): boolean => messages.length >= FIRST_PAGE;

/** The rows of a page that is not the whole conversation, or undefined if it is too little to show. */
export function rowsOfPage({ messages }: SavedConversation): Row[] | undefined {
  // The first is left for later, since its parent may be the row before it.
  const rows = decodeRows(messages).slice(1);
  const headId = rows.at(-1)?.headId ?? rows.at(-1)?.message.id;
  return pathTo(rows, headId).length >= LEAST_SHOWN ? rows : undefined;
}
