import { css } from 'lit';
import { places, searchable } from './hits.js';

/** A highlight's style has to be in the shadow root that holds its text. */
const { styleSheet } = css`
  ::highlight(wf-match) {
    background-color: #fde68a;
    color: #1c1c21;
  }
  ::highlight(wf-current-match) {
    background-color: #fb923c;
    color: #1c1c21;
  }
`;

/** Every node below `node`, through shadow roots, leaving out what is not drawn. */
export function* drawnNodes(node: Node): Generator<Node> {
  if (node instanceof Element && node.matches('.unseen, [hidden], [part~=actions]')) return;
  yield node;
  for (const child of ((node as Element).shadowRoot ?? node).childNodes) yield* drawnNodes(child);
}

/** Where the needle is drawn inside `element`, even across text nodes. */
export function rangesIn(element: Element, needle: string): Range[] {
  let text = '';
  /** The character that each unit of `text` came from. */
  const sources: (readonly [node: Text, start: number, end: number])[] = [];
  const folded = new Map<string, string>();
  for (const node of drawnNodes(element)) {
    if (!(node instanceof Text)) continue;
    let offset = 0;
    for (const character of node.data) {
      const source = [node, offset, (offset += character.length)] as const;
      if (!folded.has(character)) folded.set(character, searchable(character));
      const units = folded.get(character)!;
      if (units === ' ' && sources.length && /\s/.test(sources.at(-1)![0].data[sources.at(-1)![1]]!)) continue;
      text += units;
      for (let count = units.length; count--;) sources.push(source);
    }
  }
  return [...places(text, needle)].map((at) => {
    const [first, start] = sources[at]!;
    const [last, , end] = sources[at + needle.length - 1]!;
    const range = new Range();
    range.setStart(first, start);
    range.setEnd(last, end);
    return range;
  });
}

/** One find bar's share of the page's highlights. They mark text without touching the DOM that a reply is growing in. */
export class Marks {
  #marked: (readonly [Highlight, Range])[] = [];

  show(matches: readonly Range[], current?: Range): void {
    for (const [highlight, range] of this.#marked) highlight.delete(range);
    this.#marked = [];
    for (const range of matches) this.#add('wf-match', range, 0);
    if (current) this.#add('wf-current-match', current, 1);
  }

  #add(name: string, range: Range, priority: number): void {
    const highlight = CSS.highlights.get(name) ?? Object.assign(new Highlight(), { priority });
    CSS.highlights.set(name, highlight.add(range));
    this.#marked.push([highlight, range]);
    const { adoptedStyleSheets } = range.startContainer.getRootNode() as ShadowRoot;
    if (!adoptedStyleSheets.includes(styleSheet!)) adoptedStyleSheets.push(styleSheet!);
  }
}
