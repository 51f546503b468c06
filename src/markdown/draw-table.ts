import { fixColumnWidths } from './column-widths.js';
import type { Context } from './context.js';
import { drawText } from './draw-inline.js';
import { MAX_COLUMNS, TABLE_HEAD_LINES, type Table } from './lex-blocks.js';
import { shape, type Child, type Shape } from './patch.js';
import { splitCells } from './table-cells.js';

/** Rows to a `<tbody>`. A table with more is a long one. */
const BODY_ROWS = 40;

/** The table that a header will start, once its rule has come. */
export function tableOfHeader(header: string): Table {
  const align = splitCells(header, MAX_COLUMNS).map(() => null);
  return { type: 'table', raw: header, lines: [header], align };
}

export function drawTable(context: Context, { lines, align }: Table, live: boolean): Shape {
  const header = lines[0]!;
  const isHeaderLive = live && lines.length === 1;
  const sections = [shape('thead', {}, [drawRow(context, header, 'th', align, isHeaderLive)])];

  for (let start = TABLE_HEAD_LINES; start < lines.length; start += BODY_ROWS) {
    const rows = lines.slice(start, start + BODY_ROWS);
    const isLive = live && start + BODY_ROWS >= lines.length;
    const fill = (): Child[] =>
      rows.map((row, i) => drawRow(context, row, 'td', align, isLive && i === rows.length - 1));
    sections.push(shape('tbody', {}, fill, [isLive, align.join(), ...rows]));
  }

  const isLong = lines.length - TABLE_HEAD_LINES > BODY_ROWS;
  return shape('table', {}, (table) => {
    if (isLong) fixColumnWidths(table, [header, ...lines.slice(TABLE_HEAD_LINES, BODY_ROWS)], align.length);
    else table.removeAttribute('style');
    return sections;
  });
}

function drawRow(context: Context, line: string, tag: 'th' | 'td', alignments: Table['align'], live: boolean): Shape {
  const fill = (): Child[] => {
    const cells = splitCells(line, alignments.length);
    const lastFilled = cells.findLastIndex((cell) => cell !== '');
    return alignments.map((align, column) => {
      const content = drawText(context, cells[column] ?? '', live && column === lastFilled);
      return shape(tag, { align }, content);
    });
  };
  return shape('tr', {}, fill, [line, live, tag, alignments.join()]);
}
