import type { Context } from './context.js';
import type { Block, Definitions } from './lex-blocks.js';
import { shape, type Child, type Shape } from './patch.js';

/** The labels of the footnotes, in the order in which the text first names them. */
export function numberNotes(text: string, definitions: Definitions): string[] {
  const named = Array.from(text.matchAll(/\[(\^[^\s[\]]+)\]/g), ([, label]) => label!.toLowerCase());
  return [...new Set([...named, ...Object.keys(definitions)])].filter((label) => definitions[label]?.note);
}

/** A link to an id does not work inside a shadow root, so the click moves the focus itself. */
function jump(target: string, attributes: Shape['attributes'], text: string): Shape {
  return shape('a', { href: `#${target}`, ...attributes }, (link) => {
    link.onclick = (event) => {
      if (link.getAttribute('href') !== `#${target}`) return;
      event.preventDefault();
      (link.getRootNode() as ParentNode).querySelector<HTMLElement>(`#${target}, [data-from="${target}"]`)?.focus();
    };
    return [text];
  });
}

export function drawReference({ notes, streaming }: Context, source: string): Child {
  const number = notes.indexOf(source.slice(1, -1).toLowerCase()) + 1;
  const attributes = { class: 'note-link', role: 'doc-noteref', 'data-from': `from-note-${number}` };
  if (number) return shape('sup', {}, [jump(`note-${number}`, attributes, `${number}`)]);
  // Its note is most likely still to come. Other labels may be regular expressions, such as `[^a-z]`.
  return streaming && /^\[\^\d+\]$/.test(source) ? shape('sup', {}, [source.slice(2, -1)]) : source;
}

export function drawNotes(context: Context, drawContent: (blocks: Block[], live: boolean) => Child[]): Shape {
  const { notes, definitions, streaming, host } = context;
  const items = notes.map((label, i) => {
    const blocks = definitions[label]!.note!;
    const live = streaming && i === notes.length - 1;
    const back = jump(`from-note-${i + 1}`, { class: 'note-link', role: 'doc-backlink' }, '↩\ufe0e');
    const fill = (): Child[] => [...drawContent(blocks, live), back];
    return shape('li', { id: `note-${i + 1}`, tabindex: -1 }, fill, [live, ...blocks.map(({ raw }) => raw)]);
  });
  const list = shape('ol', { dir: 'auto', 'aria-label': host.labels().markdownFootnotes }, items);
  return shape('div', { class: 'footnotes', part: 'footnotes' }, [list]);
}
