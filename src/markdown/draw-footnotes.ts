import type { Context } from './context.js';
import type { Block, Definitions } from './lex-blocks.js';
import { shape, type Attributes, type Child, type Shape } from './patch.js';

const REFERENCE = /\[(\^[^\s[\]]+)\]/g;
const NUMBERED_REFERENCE = /^\[\^(\d+)\]$/;
/** The variation selector keeps the arrow from being drawn as an emoji. */
const BACK_ARROW = '↩\ufe0e';

const footnoteName = (number: number): string => `note-${number}`;
const referenceName = (number: number): string => `from-note-${number}`;

/** The labels of the footnotes, in the order in which the text first names them. */
export function orderFootnotes(text: string, definitions: Definitions): string[] {
  const defined = Object.keys(definitions).filter((label) => definitions[label]!.footnote);
  // Most texts have none, and need not be searched.
  if (defined.length === 0) return [];
  const named = Array.from(text.matchAll(REFERENCE), ([, label]) => label!.toLowerCase());
  return [...new Set([...named, ...defined])].filter((label) => definitions[label]?.footnote);
}

/** `source` is the reference as it is written, such as `[^1]`. */
export function drawFootnoteReference({ footnotes, streaming }: Context, source: string): Child {
  const label = source.slice(1, -1).toLowerCase();
  const index = footnotes.indexOf(label);
  if (index !== -1) {
    const number = index + 1;
    const attributes = { role: 'doc-noteref', 'data-from': referenceName(number) };
    return shape('sup', {}, [drawJumpLink(footnoteName(number), attributes, `${number}`)]);
  }
  // A number's footnote is most likely still to come. Other labels may be regular expressions, such as `[^a-z]`.
  const digits = NUMBERED_REFERENCE.exec(source)?.[1];
  return streaming && digits ? shape('sup', {}, [digits]) : source;
}

/** The list at the end of the text. */
export function drawFootnotes(context: Context, drawContent: (blocks: Block[], live: boolean) => Child[]): Shape {
  const { footnotes, definitions, streaming, host } = context;
  const items = footnotes.map((label, index) => {
    const number = index + 1;
    const blocks = definitions[label]!.footnote!;
    const live = streaming && number === footnotes.length;
    const backLink = drawJumpLink(referenceName(number), { role: 'doc-backlink' }, BACK_ARROW);
    const fill = (): Child[] => [...drawContent(blocks, live), backLink];
    return shape('li', { id: footnoteName(number), tabindex: -1 }, fill, [live, ...blocks.map(({ raw }) => raw)]);
  });
  const list = shape('ol', { dir: 'auto', 'aria-label': host.labels().markdownFootnotes }, items);
  return shape('div', { class: 'footnotes', part: 'footnotes' }, [list]);
}

/**
 * A link to an id does not work inside a shadow root, so the click moves the focus itself. A footnote may have many
 * references, so those are named by `data-from` and not by an id.
 */
function drawJumpLink(target: string, attributes: Attributes, text: string): Shape {
  const href = `#${target}`;
  return shape('a', { href, class: 'note-link', ...attributes }, (link) => {
    link.onclick = (event) => {
      // The element may since have been reused for another link.
      if (link.getAttribute('href') !== href) return;
      event.preventDefault();
      const root = link.getRootNode() as ParentNode;
      root.querySelector<HTMLElement>(`#${target}, [data-from="${target}"]`)?.focus();
    };
    return [text];
  });
}
