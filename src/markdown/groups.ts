import { shape, type Child } from './patch.js';

export const GROUP_CLASS = 'group';

/** How many members a small group holds, and how many small groups a large one holds. */
const GROUP_SIZE = 16;
const LARGE_GROUP_SIZE = GROUP_SIZE * GROUP_SIZE;

export interface Sequence {
  /** The tag of the groups' elements. */
  readonly tag: string;
  /** The source of each member. A group is drawn again only if one of its sources changes. */
  readonly sources: readonly string[];
  /** Whatever else the members are drawn from. */
  readonly variant: unknown;
  /** More text may follow the last member. */
  readonly live: boolean;
  draw(index: number, live: boolean): Child | Child[];
}

/**
 * Draws a long sequence as a shallow tree of groups, so that the browser lays out and paints only the last. The first
 * few members stand alone, which leaves ordinary text free of wrappers. A member's place follows from its index, so
 * none ever moves.
 */
export function drawGrouped(sequence: Sequence): Child[] {
  return [
    ...drawRange(sequence, 0, GROUP_SIZE, 1),
    ...drawRange(sequence, GROUP_SIZE, LARGE_GROUP_SIZE, GROUP_SIZE),
    ...drawRange(sequence, LARGE_GROUP_SIZE, Infinity, LARGE_GROUP_SIZE),
  ];
}

/** Draws the members between two indexes in groups of `size`. With a size of 1 they stand alone. */
function drawRange(sequence: Sequence, from: number, to: number, size: number): Child[] {
  const { tag, sources, variant } = sequence;
  const children: (Child | Child[])[] = [];
  for (let start = from; start < Math.min(to, sources.length); start += size) {
    const end = start + size;
    const live = sequence.live && end >= sources.length;
    if (size === 1) {
      children.push(sequence.draw(start, live));
    } else {
      const fill = (): Child[] => drawRange(sequence, start, end, size / GROUP_SIZE);
      children.push(shape(tag, { class: GROUP_CLASS }, fill, [live, variant, ...sources.slice(start, end)]));
    }
  }
  return children.flat();
}
