/** The narrowest and widest that a column is reckoned to be, in characters. */
const NARROW = 3;
const WIDE = 40;
const PADDING = 3;

const shownText = (cell: string): string => cell.replace(/\]\([^)]*\)|[*`[]/g, '');
/** A full-width character counts as two. */
const widthOf = (text: string): number => text.replace(/[\u2e80-\uffef]/g, '..').length;

/**
 * A browser measures every row of a table again when one is added. So a long table takes its columns from its first
 * rows, as the `--_columns` of a grid that each row lays out alone.
 */
export function fixColumns(
  table: HTMLElement,
  header: string,
  rows: string[],
  split: (line: string) => string[],
): void {
  const source = [header, ...rows].join('\n');
  if (measured.get(table) === source && table.hasAttribute('style')) return;
  measured.set(table, source);
  const cells = [header, ...rows].map((line) => split(line).map(shownText));
  const columns = cells[0]!.map((_, i) => {
    const texts = cells.map((row) => row[i] ?? '');
    const widest = (parts: string[]): number =>
      Math.min(
        WIDE,
        parts.reduce((most, part) => Math.max(most, widthOf(part)), NARROW),
      ) + PADDING;
    const most = widest(texts);
    return { least: Math.max(most / 2, widest(texts.flatMap((text) => text.split(/[\s\u2e80-\uffef]/)))), most };
  });
  table.style.setProperty('--_columns', columns.map(({ least, most }) => `minmax(${least}ch, ${most}fr)`).join(' '));
  table.style.setProperty('--_least', `${columns.reduce((sum, { least }) => sum + least, 0)}ch`);
}

const measured = new WeakMap<Element, string>();
