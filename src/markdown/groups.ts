import { h, type Child } from './patch.js';

const SIZE = 16;

/**
 * Draws a long sequence as a shallow tree of boxes, so that the browser lays out and paints only the last. The first
 * few members stand alone, which leaves ordinary text free of wrappers. A member's place follows from its index, so
 * none ever moves. `mode` is whatever else members are drawn from, and `live` whether the last is unfinished.
 */
export function grouped(
  tag: string,
  sources: readonly string[],
  draw: (index: number, live: boolean) => Child | Child[],
  live: boolean,
  mode?: unknown,
): Child[] {
  const range = (from: number, to: number, step: number): Child[] => {
    const children = [];
    for (let at = from; at < Math.min(to, sources.length); at += step) {
      const end = at + step;
      const last = live && end >= sources.length;
      const fill = (): Child[] => range(at, end, step / SIZE);
      children.push(
        step > 1 ? h(tag, { class: 'group' }, fill, [last, mode, ...sources.slice(at, end)]) : draw(at, last),
      );
    }
    return children.flat();
  };
  return [...range(0, SIZE, 1), ...range(SIZE, SIZE ** 2, SIZE), ...range(SIZE ** 2, Infinity, SIZE ** 2)];
}
