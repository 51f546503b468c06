import { VERBATIM_SPAN } from './lex-blocks.js';

const UNESCAPED_PIPE = /(?<!\\)\|/g;
const OUTER_PIPE = /^\||(?<!\\)\|$/g;

/**
 * The source of a row's cells, at most `columns` of them. Unlike GFM, this keeps a pipe inside code or a formula, and
 * puts cells past the last column into it, so that no text is lost.
 */
export function splitCells(line: string, columns: number): string[] {
  const cells = line
    .trim()
    .replace(VERBATIM_SPAN, (span) => span.replace(UNESCAPED_PIPE, '\\|'))
    .replace(OUTER_PIPE, '')
    .split(UNESCAPED_PIPE);
  if (cells.length > columns) {
    const lastAndSurplus = cells.splice(columns - 1);
    cells.push(lastAndSurplus.join('|'));
  }
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}
