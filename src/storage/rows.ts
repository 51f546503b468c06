import type { Message } from '../core/model.js';
import type { Run } from '../core/run.js';
import type { SavedMessage } from '../core/store.js';
import type { TreeNode } from '../core/tree.js';
import { FORMAT_VERSION } from './format.js';

/** A saved message, with all that its row says. */
export interface Row extends TreeNode {
  readonly position: string;
  /** On the newest row: the head, if that is another message. */
  readonly headId?: string;
  /** For an unfinished reply, with when this copy of it was written. */
  readonly run?: Run;
  readonly savedAt?: number;
}

/**
 * What format 2 adds to a message. It is all inside `message`, since a host's store need not keep other columns. With
 * no `parentId`, as in format 1, a message follows the row before it.
 */
interface Additions extends Omit<Row, 'message' | 'position' | 'parentId'> {
  readonly parentId?: string | null;
}

export const isUnfinished = ({ status }: Message): boolean => status === 'streaming' || status === 'waiting';

export function encodeRow({ position, message, parentId, headId, run, savedAt }: Row): SavedMessage {
  const additions: Additions = {
    parentId: parentId ?? null,
    headId,
    savedAt,
    run: run && { ...run, replay: undefined },
  };
  return { version: FORMAT_VERSION, position, message: { ...message, ...additions } };
}

export function decodeRows(saved: readonly SavedMessage[]): Row[] {
  return saved.map(({ position, message: stored }, index) => {
    const { parentId, headId, run, savedAt, ...message }: Message & Additions = stored;
    const previousId = saved[index - 1]?.message.id;
    return {
      position,
      message,
      parentId: parentId === undefined ? previousId : (parentId ?? undefined),
      headId,
      run,
      savedAt,
    };
  });
}

/**
 * Gives each row whose parent is gone the row before it instead. A tab that still runs 0.1.0 removes messages when it
 * regenerates, and what was written after them since must stay in reach.
 */
export function adoptOrphans(rows: readonly Row[]): Row[] {
  const ids = new Set<unknown>([undefined, ...rows.map(({ message }) => message.id)]);
  return rows.map((row, index) => (ids.has(row.parentId) ? row : { ...row, parentId: rows[index - 1]?.message.id }));
}

/** The row that the conversation was last open at. */
export function headOf(rows: readonly Row[]): Row | undefined {
  const newest = rows.at(-1);
  return rows.find(({ message }) => message.id === newest?.headId) ?? newest;
}
