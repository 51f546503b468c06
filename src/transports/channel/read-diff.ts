import type { Diff, DiffLine } from '../../core/model.js';
import { asNumber, asText, type Fields } from '../fields.js';

/** The row that real servers put in place of all but a long diff's first twenty. */
const isCutMark = (line?: DiffLine): boolean =>
  line?.kind === 'context' && !line.oldLine && !line.newLine && /^\s*(…|\.{3}).*\d/.test(line.text);

export function readDiff(path: unknown, rows: unknown[]): Diff {
  const lines: DiffLine[] = [];
  for (const row of rows) {
    const { kind, text, oldLine, newLine } = Object(row) as Fields;
    if (kind === 'header' || (kind ?? text) === undefined) continue;
    lines.push({
      kind: kind === 'add' || kind === 'del' ? kind : 'context',
      text: asText(text)?.replace(/\r$/, '') ?? '',
      oldLine: asNumber(oldLine),
      newLine: asNumber(newLine),
    });
  }
  const truncated = isCutMark(lines.at(-1));
  if (truncated) lines.pop();
  return { path: asText(path) ?? '', lines, truncated };
}
