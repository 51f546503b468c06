import { indexesOf, toSearchable } from './hits.js';

const NOT_SEARCHED = '.unseen, [hidden], [part~=actions]';
const WHITE_SPACE = /\s/;

/** A character's position in the DOM. */
interface Position {
  readonly node: Text;
  readonly start: number;
  readonly end: number;
}

/** Every node below `node`, through shadow roots, leaving out what is not drawn. */
export function* drawnNodes(node: Node): Generator<Node> {
  if (node instanceof Element && node.matches(NOT_SEARCHED)) return;
  yield node;
  const { childNodes } = (node as Element).shadowRoot ?? node;
  for (const child of childNodes) yield* drawnNodes(child);
}

/** The element that holds a node: its parent, or the host of the shadow root that it is at the top of. */
export const containerOf = (node: Node): Element => node.parentElement ?? (node.getRootNode() as ShadowRoot).host;

/** An element's drawn text in searchable form, with the position that each code unit came from. */
function indexText(element: Element): { text: string; positions: Position[] } {
  let text = '';
  const positions: Position[] = [];
  const searchableCache = new Map<string, string>();
  let isAfterSpace = false;
  for (const node of drawnNodes(element)) {
    if (!(node instanceof Text)) continue;
    let offset = 0;
    for (const character of node.data) {
      const position = { node, start: offset, end: offset + character.length };
      offset = position.end;
      if (!searchableCache.has(character)) searchableCache.set(character, toSearchable(character));
      const searchable = searchableCache.get(character)!;
      const isRepeatedSpace = isAfterSpace && searchable === ' ';
      if (!searchable || isRepeatedSpace) continue;
      isAfterSpace = WHITE_SPACE.test(character);
      text += searchable;
      while (positions.length < text.length) positions.push(position);
    }
  }
  return { text, positions };
}

/** Where `query` is drawn inside `element`, even across text nodes. */
export function findRanges(element: Element, query: string): Range[] {
  const { text, positions } = indexText(element);
  return indexesOf(text, query).map((index) => {
    const first = positions[index]!;
    const last = positions[index + query.length - 1]!;
    const range = new Range();
    range.setStart(first.node, first.start);
    range.setEnd(last.node, last.end);
    return range;
  });
}
