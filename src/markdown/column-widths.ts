import { splitCells } from './table-cells.js';

/** The narrowest and widest that a column's text is reckoned to be, and the padding around it, in characters. */
const MIN_TEXT_WIDTH = 3;
const MAX_TEXT_WIDTH = 40;
const PADDING = 3;

/** A link's address and the commonest markers, which take no room once drawn. */
const MARKUP = /\]\([^)]*\)|[*`[]/g;
const FULL_WIDTH_CHARACTER = /[\u2e80-\uffef]/g;
/** A line can break at a space, and at any full-width character. */
const BREAK_OPPORTUNITY = /[\s\u2e80-\uffef]/;

/** The rows that each table's widths were taken from. */
const measuredSources = new WeakMap<Element, string>();

/**
 * A browser measures every row of a table again when one is added. So a long table takes its column widths from the
 * source of its first rows, as the `--_columns` of a grid that each row lays out alone.
 */
export function fixColumnWidths(table: HTMLElement, firstRows: string[], columnCount: number): void {
  const source = firstRows.join('\n');
  if (measuredSources.get(table) === source && table.hasAttribute('style')) return;
  measuredSources.set(table, source);

  const rows = firstRows.map((line) => splitCells(line, columnCount));
  const columns = Array.from({ length: columnCount }, (_, column) =>
    measureColumn(rows.map((row) => row[column] ?? '')),
  );
  const tracks = columns.map(({ minimum, preferred }) => `minmax(${minimum}ch, ${preferred}fr)`);
  const tableMinimum = columns.reduce((sum, { minimum }) => sum + minimum, 0);
  table.style.setProperty('--_columns', tracks.join(' '));
  table.style.setProperty('--_least', `${tableMinimum}ch`);
}

/** A column prefers to fit its longest cell. It may shrink to half of that, but not below its longest word. */
function measureColumn(cells: string[]): { minimum: number; preferred: number } {
  const texts = cells.map((cell) => cell.replace(MARKUP, ''));
  const words = texts.flatMap((text) => text.split(BREAK_OPPORTUNITY));
  const preferred = widthToFit(texts);
  return { minimum: Math.max(preferred / 2, widthToFit(words)), preferred };
}

function widthToFit(texts: string[]): number {
  const widest = texts.reduce((width, text) => Math.max(width, widthOf(text)), MIN_TEXT_WIDTH);
  return Math.min(widest, MAX_TEXT_WIDTH) + PADDING;
}

/** A full-width character counts as two. */
const widthOf = (text: string): number => text.length + (text.match(FULL_WIDTH_CHARACTER)?.length ?? 0);
