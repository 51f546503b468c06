/**
 * Cuts lexed text so that what is before the cut need never be read again, and joins what follows back on.
 * A cut may lie inside lists, a table or a fence. The rest is then lexed behind a `head` that opens them again.
 */
import type { Tokens } from 'marked';
import { codeOf, isOpenFence, type Block, type Table } from './lex-blocks.js';

export interface Seam {
  /** The lines that open again what the cut went through. */
  readonly head: string;
  /** How many nested blocks it went through. */
  readonly depth: number;
}

const ITEM_MARKER = /^ *(?:[-*+]|\d+[.)]) {1,4}(?=\S)/;

/** Drops the blank lines that end `blocks`, and gives the last one left. */
function lastOf(blocks: Block[]): Block | undefined {
  while (blocks.at(-1)?.raw.trim() === '') blocks.pop();
  return blocks.at(-1);
}

/**
 * Takes from `blocks`, lexed from `source` (whole lines, the last not blank), what later text could still change.
 * Returns the seam, and the length of the end of `source` that must be read again.
 */
export function cut(blocks: Block[], source: string): Seam & { readonly rest: number } {
  const lines = source.trimEnd().split('\n');
  /** Nested source has lost its indent but none of its lines, so it is found by counting from the end. */
  const lineOf = ({ raw }: { raw: string }): number => lines.length - raw.trimEnd().split('\n').length;
  const restFrom = (line: number): number =>
    lines.slice(0, line).reduce((rest, { length }) => rest - length - 1, source.length);

  let block = lastOf(blocks);
  let siblings: unknown[] = blocks;
  let line = block ? lineOf(block) : lines.length;
  let head = '';
  let depth = 0;
  for (let itemHead = ''; block; itemHead = `${ITEM_MARKER.exec(lines[line]!)}#\n`) {
    const start = lineOf(block);
    if (depth && (start <= line || !ITEM_MARKER.test(lines[line]!))) break;
    const opening = block.type === 'table' ? 2 : +isOpenFence(block);
    // marked trims the end of an item, which would take the spaces off a line of code.
    if (opening && !(depth && /\s\n$/.test(source))) {
      head += `${itemHead}${lines.slice(start, start + opening).join('\n')}\n`;
      return { head, depth: depth + 1, rest: 0 };
    }
    if (block.type !== 'list') break;
    const item = block.items.at(-1)!;
    head += itemHead;
    depth++;
    siblings = block.items;
    line = lineOf(item);
    block = lastOf(item.tokens as Block[]);
  }
  siblings.pop();
  return { head, depth, rest: restFrom(line) };
}

/** Continues `before` with `after`, which was lexed behind the head of a seam this deep. Changes neither. */
export function join(before: Block[], after: Block[], depth: number): Block[] {
  const [last, first] = [before.at(-1), after[0]];
  if (!depth || !first || last?.type !== first.type) return before.concat(after);
  const joined = { ...last, raw: last.raw + first.raw };
  if (joined.type === 'table') joined.lines = joined.lines.concat((first as Table).lines.slice(2));
  if (joined.type === 'code') joined.text = codeOf(joined) + codeOf(first as Tokens.Code);
  if (joined.type === 'list') {
    const { items, loose } = first as Tokens.List;
    const [open, next] = [joined.items.at(-1)!, items[0]!];
    joined.loose ||= loose;
    joined.items = joined.items.concat(items);
    if (depth > 1) {
      // `next` starts with the empty heading that the head put there, unless it was too deep to be lexed.
      const [filler, ...rest] = next.tokens as Block[];
      if (filler?.type === 'plain') rest.unshift({ ...filler, raw: filler.raw.replace(/^(?:.*#\n)+/, '') });
      const tokens = join(open.tokens as Block[], rest, depth - 1);
      joined.items.splice(-items.length - 1, 2, { ...open, raw: open.raw + next.raw, tokens });
    }
  }
  return before.slice(0, -1).concat(joined, after.slice(1));
}
