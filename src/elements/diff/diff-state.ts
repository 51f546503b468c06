import type { DiffLine } from '../../core/model.js';

/** A diff's counts, and the visitor's choices for it. */
export interface DiffState {
  readonly added: number;
  readonly removed: number;
  /** Of its largest line number. */
  readonly digits: number;
  split?: boolean;
  /** Where each fold that the visitor opened starts. */
  readonly unfolded: Set<number>;
}

/** Kept beside the lines, so that it outlives an element that scrolls away. */
const states = new WeakMap<readonly DiffLine[], DiffState>();

export function diffStateOf(lines: readonly DiffLine[]): DiffState {
  if (!states.has(lines)) {
    const count = (kind: DiffLine['kind']): number => lines.filter((line) => line.kind === kind).length;
    const lastLine = lines.reduce((most, { oldLine = 0, newLine = 0 }) => Math.max(most, oldLine, newLine), 0);
    states.set(lines, {
      added: count('add'),
      removed: count('del'),
      digits: String(lastLine).length,
      unfolded: new Set(),
    });
  }
  return states.get(lines)!;
}
