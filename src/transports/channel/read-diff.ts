import type { Diff, DiffLine } from '../../core/model.js';
import { asNumber, asText, type Fields } from '../fields.js';

/** An ellipsis, and then how many rows are left out. */
const TRUNCATION_TEXT = /^\s*(…|\.{3}).*\d/;

/** Real servers send the first twenty rows of a long diff, and then a row like this. */
const isTruncationMark = (line?: DiffLine): boolean =>
  line?.kind === 'context' && !line.oldLine && !line.newLine && TRUNCATION_TEXT.test(line.text);

export function readDiff(path: unknown, rows: unknown[]): Diff {
  const lines: DiffLine[] = [];
  for (const row of rows) {
    const { kind, text, oldLine, newLine } = Object(row) as Fields;
    const isEmpty = kind == null && text === undefined;
    if (kind === 'header' || isEmpty) continue;
    lines.push({
      kind: kind === 'add' || kind === 'del' ? kind : 'context',
      text: asText(text)?.replace(/\r$/, '') ?? '',
      oldLine: asNumber(oldLine),
      newLine: asNumber(newLine),
    });
  }
  const truncated = isTruncationMark(lines.at(-1));
  if (truncated) lines.pop();
  return { path: asText(path) ?? '', lines, truncated };
}
