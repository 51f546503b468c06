/**
 * Cuts lexed text so that what is before the cut need never be lexed again, and joins what follows back on.
 * A cut may lie inside lists, a table or a fence. The rest is then lexed behind a few lines that reopen them.
 */
import type { Tokens } from 'marked';
import { codeOf, isOpenFence, TABLE_HEAD_LINES, type Block, type Table } from './lex-blocks.js';

export interface Seam {
  /** The lines that reopen the blocks that the cut went through. */
  readonly reopener: string;
  /** How many nested blocks it went through. */
  readonly depth: number;
}

export interface Cut {
  readonly seam: Seam;
  /** The length of the end of the source, which must be lexed again. */
  readonly unfinishedLength: number;
}

const ITEM_MARKER = /^ *(?:[-*+]|\d+[.)]) {1,4}(?=\S)/;
/** What a reopened list item starts with. It is an empty heading, because no later line can continue that. */
const FILLER = '#\n';
const LEADING_FILLERS = /^(?:.*#\n)+/;
const SPACE_AT_END_OF_LAST_LINE = /\s\n$/;

/**
 * Removes from `blocks` what later text could still change. They were lexed from `source`, which is whole lines, the
 * last not blank. The cut goes down through the last item of each list, as deep as it can be reopened.
 */
export function cutUnfinished(blocks: Block[], source: string): Cut {
  const lines = source.trimEnd().split('\n');
  // Nested source has lost its indent but none of its lines, so it is found by counting from the end.
  const firstLineOf = ({ raw }: { raw: string }): number => lines.length - raw.trimEnd().split('\n').length;

  let block = trimToLastBlock(blocks);
  // Unless a deeper cut is found, the last of these is unfinished. It starts on `unfinishedLine`.
  let siblings: unknown[] = blocks;
  let unfinishedLine = block ? firstLineOf(block) : lines.length;
  let reopener = '';
  let depth = 0;

  while (block) {
    const blockLine = firstLineOf(block);
    const isInItem = depth > 0;
    let itemReopener = '';
    if (isInItem) {
      const marker = ITEM_MARKER.exec(lines[unfinishedLine]!)?.[0];
      const startsOnMarkerLine = blockLine <= unfinishedLine;
      if (!marker || startsOnMarkerLine) break;
      itemReopener = marker + FILLER;
    }

    const openingLines = lines.slice(blockLine, blockLine + countOpeningLines(block));
    // marked trims the end of an item, which would take the spaces off a line of code.
    const wouldLoseSpaces = isInItem && SPACE_AT_END_OF_LAST_LINE.test(source);
    if (openingLines.length > 0 && !wouldLoseSpaces) {
      reopener += `${itemReopener}${openingLines.join('\n')}\n`;
      return { seam: { reopener, depth: depth + 1 }, unfinishedLength: 0 };
    }
    if (block.type !== 'list') break;

    const item = block.items.at(-1)!;
    reopener += itemReopener;
    depth++;
    siblings = block.items;
    unfinishedLine = firstLineOf(item);
    block = trimToLastBlock(item.tokens as Block[]);
  }

  siblings.pop();
  const finishedLength = lines.slice(0, unfinishedLine).reduce((sum, line) => sum + line.length + '\n'.length, 0);
  return { seam: { reopener, depth }, unfinishedLength: source.length - finishedLength };
}

/** Drops the blank lines that end `blocks`, and gives the last block left. */
function trimToLastBlock(blocks: Block[]): Block | undefined {
  while (blocks.at(-1)?.raw.trim() === '') blocks.pop();
  return blocks.at(-1);
}

/** A table or an open fence can be cut after any line, and is reopened by its own first lines. */
function countOpeningLines(block: Block): number {
  if (block.type === 'table') return TABLE_HEAD_LINES;
  return isOpenFence(block) ? 1 : 0;
}

/** Continues `before` with `after`, which was lexed behind the reopener of a seam this deep. Changes neither. */
export function joinAtSeam(before: Block[], after: Block[], depth: number): Block[] {
  const last = before.at(-1);
  const first = after[0];
  if (depth === 0 || !first || last?.type !== first.type) return before.concat(after);
  return before.slice(0, -1).concat(joinBlock(last, first, depth), after.slice(1));
}

/** Joins the two parts of one block. */
function joinBlock(start: Block, rest: Block, depth: number): Block {
  const raw = start.raw + rest.raw;
  switch (start.type) {
    case 'table':
      return { ...start, raw, lines: start.lines.concat((rest as Table).lines.slice(TABLE_HEAD_LINES)) };
    case 'code':
      return { ...start, raw, text: codeOf(start) + codeOf(rest as Tokens.Code) };
    case 'list': {
      const { items, loose } = rest as Tokens.List;
      return { ...start, raw, loose: start.loose || loose, items: joinItems(start.items, items, depth) };
    }
    default:
      return { ...start, raw };
  }
}

/** At a depth of 1 the cut lay between two items. Deeper, it went through one. */
function joinItems(before: Tokens.ListItem[], after: Tokens.ListItem[], depth: number): Tokens.ListItem[] {
  if (depth === 1) return before.concat(after);
  const start = before.at(-1)!;
  const rest = after[0]!;
  const tokens = joinAtSeam(start.tokens as Block[], withoutFiller(rest.tokens as Block[]), depth - 1);
  return before.slice(0, -1).concat({ ...start, raw: start.raw + rest.raw, tokens }, after.slice(1));
}

/** The filler is a block of its own, unless the item was too deep to be lexed and is all plain text. */
function withoutFiller([first, ...others]: Block[]): Block[] {
  if (first?.type !== 'plain') return others;
  return [{ ...first, raw: first.raw.replace(LEADING_FILLERS, '') }, ...others];
}
