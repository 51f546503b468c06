import type { Merge } from '../core/changes.js';
import type { Message } from '../core/model.js';
import type { ChatState } from '../core/state.js';
import { nodeOf, pathThrough, type TreeNode } from '../core/tree.js';
import type { RowIndex } from './row-index.js';
import type { Row } from './rows.js';

/**
 * Two tabs that send at the same moment each add a message under the same head, as if one were an edit of the other.
 * The tab with the later message moves its turn to the end, once both replies are whole.
 */
export interface CrossedTurns {
  readonly ownId: string;
  readonly theirId: string;
}

const isEarlier = (a: Message, b: Message): boolean =>
  a.createdAt === b.createdAt ? a.id < b.id : (a.createdAt ?? 0) < (b.createdAt ?? 0);

/** `asked` is this tab's last new message. An edit of it would be later, so an earlier sibling has crossed it. */
export function findCrossedTurns(heard: readonly Row[], asked: TreeNode | undefined): CrossedTurns | undefined {
  if (!asked) return undefined;
  const crosses = ({ message, parentId }: Row): boolean =>
    parentId === asked.parentId && message.role === 'user' && isEarlier(message, asked.message);
  const theirs = heard.find(crosses);
  return theirs && { ownId: asked.message.id, theirId: theirs.message.id };
}

/** The change that puts them in order, if it is time. */
export function orderTurns({ ownId, theirId }: CrossedTurns, state: ChatState, rows: RowIndex): Merge | undefined {
  const own = nodeOf(state.tree, ownId);
  const theirLast = pathThrough(state.tree, theirId).at(-1);
  if (state.run || !own || theirLast?.role !== 'assistant' || rows.isUnderWay(theirLast.id)) return undefined;
  return { type: 'merge', nodes: [{ ...own, parentId: theirLast.id }], headId: ownId };
}
