import { drawGrouped, GROUP_CLASS } from './groups.js';
import { shape, type Child } from './patch.js';

export interface CodeToken {
  readonly text: string;
  readonly type?: string;
}

/**
 * Tokenizes some lines. `openBefore` is the opener of what the lines before left unclosed, such as a comment: the
 * `openAfter` of the call for those lines.
 */
export type Highlighter = (lines: string, openBefore: string) => { tokens: CodeToken[]; openAfter: string };

/** Up to twelve whole lines, or a piece of one that is too long to lay out at once. */
const CHUNK = /(?:[^\n]{0,4000}\n){1,12}|[^]{1,4000}/gu;

/** The `openAfter` of each chunk's element. */
const openAfterChunk = new WeakMap<Element, string>();

/** The content of a `<code>`, in chunks of a few lines, so that only the last is coloured and laid out again. */
export function drawCode(code: string, language: string, highlighter?: Highlighter): Child[] {
  const chunks = code.match(CHUNK) ?? [];
  const draw = (index: number): Child => {
    const lines = chunks[index]!;
    const fill = (chunk: HTMLElement): Child[] => (highlighter ? drawColoured(chunk, lines, highlighter) : [lines]);
    return shape('span', { class: 'lines' }, fill, [lines, language]);
  };
  return drawGrouped({ tag: 'span', sources: chunks, variant: language, live: false, draw });
}

function drawColoured(chunk: Element, lines: string, highlighter: Highlighter): Child[] {
  const previous = previousChunk(chunk);
  const openBefore = previous && openAfterChunk.get(previous);
  const { tokens, openAfter } = highlighter(lines, openBefore ?? '');
  openAfterChunk.set(chunk, openAfter);
  // Operators keep the colour of text: they are half of all tokens, and each span costs layout and paint.
  return tokens.map(({ text, type }) => (type && type !== 'oper' ? shape('span', { class: type }, [text]) : text));
}

/** It may be in another group, at another depth. */
function previousChunk(chunk: Element): Element | null {
  let current = chunk;
  while (!current.previousElementSibling && current.parentElement?.className === GROUP_CLASS) {
    current = current.parentElement;
  }
  let previous = current.previousElementSibling;
  while (previous?.className === GROUP_CLASS) previous = previous.lastElementChild;
  return previous;
}
