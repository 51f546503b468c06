import { diffLines } from 'diff';
import type { FileChange } from '../project/workspace.js';

interface DiffLine {
  kind: 'header' | 'context' | 'del' | 'add';
  text: string;
  oldLine?: number;
  newLine?: number;
}

/** The whole file, a row a line. Folding is left to the client. */
export function toDiffLines({ path, before, after }: FileChange): DiffLine[] {
  const rows: DiffLine[] = [
    { kind: 'header', text: before === undefined ? '--- /dev/null' : `--- a/${path}` },
    { kind: 'header', text: `+++ b/${path}` },
  ];
  // The search is quadratic in the number of edits. Past the cap, the file shows as replaced.
  const changes = diffLines(before ?? '', after, { maxEditLength: 2000 }) ?? [
    { value: before ?? '', added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  let oldLine = 0;
  let newLine = 0;
  for (const { value, added, removed } of changes) {
    for (const text of value ? value.replace(/\n$/, '').split('\n') : []) {
      if (added) rows.push({ kind: 'add', text, newLine: ++newLine });
      else if (removed) rows.push({ kind: 'del', text, oldLine: ++oldLine });
      else rows.push({ kind: 'context', text, oldLine: ++oldLine, newLine: ++newLine });
    }
  }
  return rows;
}
