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

/** Splits the lines into stretches that are all changed or all unchanged. */
function stretchesOf(lines: readonly DiffLine[]): { start: number; end: number }[] {
  const starts = [...lines.keys()].filter((at) => at === 0 || isChanged(lines[at]!) !== isChanged(lines[at - 1]!));
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? lines.length }));
}

/** How many lines show at the start of an unchanged stretch. */
function leadingContext(isFirst: boolean, isLast: boolean): number {
  if (!isFirst) return CONTEXT;
  // With no change to look at, the first lines are what there is to see.
  return isLast ? BLOCK_ROWS : 0;
}

export function planBlocks(lines: readonly DiffLine[], split: boolean): Block[] {
  const blocks: { rows: Row[]; fold?: Fold }[] = [];
  let characters = 0;
  const add = (rows: Row[], fold?: Fold): void => {
    for (const row of rows) {
      const last = blocks.at(-1);
      const continuesLast = last && last.rows.length > 0 && last.fold === fold;
      const fitsLast = continuesLast && last.rows.length < BLOCK_ROWS && characters <= BLOCK_CHARACTERS;
      if (!fitsLast) {
        blocks.push({ rows: [], fold });
        characters = 0;
      }
      blocks.at(-1)!.rows.push(row);
      characters += (row.before?.text.length ?? 0) + (row.after?.text.length ?? 0);
    }
  };

  for (const { start, end } of stretchesOf(lines)) {
    const stretch = lines.slice(start, end);
    if (isChanged(stretch[0]!)) {
      add(changedRows(stretch, split));
      continue;
    }
    const rows = unchangedRows(stretch, split);
    const isLast = end === lines.length;
    const foldFrom = leadingContext(start === 0, isLast);
    const foldTo = isLast ? rows.length : rows.length - CONTEXT;
    const fold = { at: start, count: foldTo - foldFrom };
    if (fold.count < LEAST_FOLD) {
      add(rows);
      continue;
    }
    add(rows.slice(0, foldFrom));
    blocks.push({ rows: [], fold });
    add(rows.slice(foldFrom, foldTo), fold);
    add(rows.slice(foldTo));
  }
  return blocks;
}
