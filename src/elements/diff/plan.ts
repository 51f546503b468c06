import type { DiffLine } from '../../core/model.js';

/** Unchanged lines kept beside a change, and the fewest worth folding. */
const CONTEXT = 3;
const LEAST_FOLD = 5;

const BLOCK_ROWS = 40;
const BLOCK_CHARACTERS = 6000;

/** A line with the one that it became. An unchanged line is both. */
export interface Pair {
  readonly before?: DiffLine;
  readonly after?: DiffLine;
}

/** What one row draws: both sides of a pair or, in the unified layout, one. */
export interface Row extends Pair {
  readonly only?: 'before' | 'after';
}

export interface Fold {
  /** Where it starts in the diff. */
  readonly at: number;
  readonly count: number;
}

/** Few enough rows to draw in one go. A fold is a block with none, for its button, and then its rows' blocks. */
export interface Block {
  readonly rows: readonly Row[];
  readonly fold?: Fold;
}

export const isChanged = ({ kind }: DiffLine): boolean => kind === 'add' || kind === 'del';

const unchangedRows = (lines: readonly DiffLine[], split: boolean): Row[] =>
  lines.map((line) => ({ before: line, after: line, only: split ? undefined : 'after' }));

function changedRows(lines: readonly DiffLine[], split: boolean): Row[] {
  const removed = lines.filter(({ kind }) => kind === 'del');
  const added = lines.filter(({ kind }) => kind === 'add');
  const pair = (index: number): Pair => ({ before: removed[index], after: added[index] });
  if (split) return Array.from({ length: Math.max(removed.length, added.length) }, (_, index) => pair(index));
  return [
    ...removed.map((_, index): Row => ({ ...pair(index), only: 'before' })),
    ...added.map((_, index): Row => ({ ...pair(index), only: 'after' })),
  ];
}

export function planBlocks(lines: readonly DiffLine[], split: boolean): Block[] {
  const blocks: { rows: Row[]; fold?: Fold }[] = [];
  let characters = 0;
  const add = (rows: Row[], fold?: Fold): void => {
    for (const row of rows) {
      const last = blocks.at(-1);
      if (!last?.rows.length || last.fold !== fold || last.rows.length >= BLOCK_ROWS || characters > BLOCK_CHARACTERS) {
        blocks.push({ rows: [], fold });
        characters = 0;
      }
      blocks.at(-1)!.rows.push(row);
      characters += (row.before?.text.length ?? 0) + (row.after?.text.length ?? 0);
    }
  };

  for (let start = 0, end = 0; start < lines.length; start = end) {
    const changed = isChanged(lines[start]!);
    while (end < lines.length && isChanged(lines[end]!) === changed) end++;
    const stretch = lines.slice(start, end);
    const rows = changed ? changedRows(stretch, split) : unchangedRows(stretch, split);
    // With no change to look at, the first lines are what there is to see.
    const from = start ? CONTEXT : end === lines.length ? BLOCK_ROWS : 0;
    const to = rows.length - (end < lines.length ? CONTEXT : 0);
    if (changed || to - from < LEAST_FOLD) add(rows);
    else {
      const fold = { at: start, count: to - from };
      add(rows.slice(0, from));
      blocks.push({ rows: [], fold });
      add(rows.slice(from, to), fold);
      add(rows.slice(to));
    }
  }
  return blocks;
}
