import { grouped } from './groups.js';
import { h, type Child } from './patch.js';

/** Colours some lines. `open` is what the lines before left open, such as a comment, as the last call returned it. */
export type Highlight = (lines: string, open: string) => { children: Child[]; open: string };

/** A few whole lines, or a piece of one that is too long to lay out at once. */
const LINES = /(?:[^\n]{0,4000}\n){1,12}|[^]{1,4000}/gu;

const leftOpen = new WeakMap<Element, string>();

/** The content of a `<code>`, in boxes of a few lines, so that only the last is coloured and laid out again. */
export function drawCode(code: string, language: string, highlight?: Highlight): Child[] {
  const pieces = code.match(LINES) ?? [];
  const draw = (index: number): Child => {
    const lines = pieces[index]!;
    const fill = (box: HTMLElement): Child[] => {
      const { children, open } = highlight?.(lines, leftOpen.get(previousLines(box)!) ?? '') ?? {};
      leftOpen.set(box, open ?? '');
      return children ?? [lines];
    };
    return h('span', { class: 'lines' }, fill, [lines, language]);
  };
  return grouped('span', pieces, draw, false, language);
}

function previousLines(box: Element): Element | null {
  while (!box.previousElementSibling && box.parentElement!.className === 'group') box = box.parentElement!;
  let previous = box.previousElementSibling;
  while (previous?.className === 'group') previous = previous.lastElementChild;
  return previous;
}
