import { fixColumns } from './column-widths.js';
import type { Context } from './context.js';
import { drawText } from './draw-inline.js';
import { MAX_COLUMNS, VERBATIM, type Table } from './lex-blocks.js';
import { shape, type Child, type Shape } from './patch.js';

/** Rows to a `<tbody>`. A table with more is a long one. */
const BODY_ROWS = 40;

/** Unlike GFM, keeps a pipe inside code, and puts cells past the last column into it, so that no text is lost. */
function splitCells(line: string, count: number): string[] {
  const cells = line
    .trim()
    .replace(VERBATIM, (span) => span.replace(/(?<!\\)\|/g, '\\|'))
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/);
  cells.push(cells.splice(count - 1).join('|'));
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}

/** The table that a header will start, once its rule has come. */
export const headerOnly = (line: string): Table =>
  ({
    type: 'table',
    raw: line,
    lines: [line],
    align: splitCells(line, MAX_COLUMNS)
      .slice(0, -1)
      .map(() => null),
  }) as Table;

export function drawTable(context: Context, { lines, align }: Table, live: boolean): Child[] {
  const drawRow = (line: string, tag: string, open: boolean): Shape => {
    const fill = (): Child[] => {
      const cells = splitCells(line, align.length);
      const last = open && cells.findLastIndex(Boolean);
      return align.map((align, i) => shape(tag, { align }, drawText(context, cells[i] ?? '', i === last)));
    };
    return shape('tr', {}, fill, [line, open, tag, align.join()]);
  };
  const sections = [shape('thead', {}, [drawRow(lines[0]!, 'th', live && !lines[1])])];
  for (let at = 2; at < lines.length; at += BODY_ROWS) {
    const rows = lines.slice(at, at + BODY_ROWS);
    const open = live && at + BODY_ROWS >= lines.length;
    const fill = (): Child[] => rows.map((row, i) => drawRow(row, 'td', open && i === rows.length - 1));
    sections.push(shape('tbody', {}, fill, [open, align.join(), ...rows]));
  }
  const long = sections.length > 2;
  const fill = (table: HTMLElement): Child[] => {
    if (long) fixColumns(table, lines[0]!, lines.slice(2, BODY_ROWS), (line) => splitCells(line, align.length));
    else table.removeAttribute('style');
    return sections;
  };
  return [shape('table', {}, fill)];
}
