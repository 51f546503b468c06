// How saved messages join those that the controller already holds.
import type { Merge } from '../core/changes.js';
import type { Message } from '../core/model.js';
import { textOf } from '../core/select.js';
import type { ChatState } from '../core/state.js';
import { pathTo } from '../core/tree.js';
import type { RowIndex } from './row-index.js';
import { headOf, type Row } from './rows.js';

export interface Joining {
  /** The controller's messages were sent before the read ended, and go after the saved ones. */
  readonly follows: boolean;
  /** Its messages that were saved earlier. Another tab may have changed them since, so the store's word counts. */
  readonly savedEarlier?: ReadonlySet<Message>;
}

/** The change that shows saved rows beside the controller's own messages. */
export function mergeRows(rows: readonly Row[], index: RowIndex, state: ChatState, joining: Joining): Merge {
  const { tree, messages, live, run } = state;
  const { follows, savedEarlier = new Set() } = joining;
  const own = new Map(
    tree.filter(({ message }) => !savedEarlier.has(message)).map(({ message }) => [message.id, message]),
  );
  const isReadingRun = run?.status === 'streaming' || run?.status === 'continuing';
  if (live && isReadingRun && !run.isElsewhere) own.set(live.id, live);
  const isOwn = ({ message }: Row): boolean => own.has(message.id);

  for (const row of rows.filter(isOwn)) index.note(row, own.get(row.message.id)!);
  const others = rows.filter((row) => !isOwn(row));
  const merge = index.absorb(others, [], state);
  if (!own.size) return { ...merge, removedIds: [...savedEarlier].map(({ id }) => id).filter((id) => !index.has(id)) };

  const twins = follows ? new Map<string, string>() : findTwins(messages, rows);
  const savedHeadId = headOf(others)?.message.id;
  const moved = tree.flatMap(({ message, parentId }) => {
    if (index.has(message.id) || twins.has(message.id)) return [];
    const newParentId = parentId ? twins.get(parentId) : follows && savedHeadId;
    return newParentId ? { message, parentId: newParentId } : [];
  });
  const removedIds = [...twins.keys()];
  const ownHeadId = messages.at(-1)?.id ?? '';
  const headId = twins.get(ownHeadId) ?? ownHeadId;
  const continuesOwnHead = pathTo(rows, merge.headId).some(({ id }) => id === headId);
  if (continuesOwnHead) return { ...merge, nodes: [...merge.nodes, ...moved], removedIds };

  const nodes = others.map(({ message }) => index.nodeOf(message.id));
  return { type: 'merge', nodes: [...nodes, ...moved], removedIds, headId };
}

/**
 * The saved id of each message that the host has loaded again under a new one. A twin has the same place, role and
 * words, so that a history which is loaded on every visit is saved once.
 */
function findTwins(path: readonly Message[], rows: readonly Row[]): Map<string, string> {
  const keyOf = ({ role, parts }: Message, parentId = ''): string => `${parentId} ${role} ${textOf(parts).trim()}`;
  const savedIds = new Set(rows.map(({ message }) => message.id));
  const idsByKey = new Map(rows.map(({ message, parentId }) => [keyOf(message, parentId), message.id]));
  const twins = new Map<string, string>();
  let parentId: string | undefined;
  for (const message of path) {
    // Only what the visitor sent here has a time, and that is new whatever it says.
    const twinId = message.createdAt ? undefined : idsByKey.get(keyOf(message, parentId));
    parentId = savedIds.has(message.id) ? message.id : twinId;
    if (!parentId) break;
    if (parentId !== message.id) twins.set(message.id, parentId);
  }
  return twins;
}
