import type { LitElement } from 'lit';
import type { WfTranscript } from '../../elements/transcript/transcript.js';
import type { Hit } from './hits.js';
import { drawnNodes, rangesIn } from './marks.js';

/** How many folds deep a hit is looked for. */
const MAX_UNFOLDS = 6;

const SELECTORS: Record<string, string> = {
  text: '[part~=markdown], [part~=bubble]',
  tool: '[part~=tool-card]',
  reasoning: '[part~=reasoning]',
};

const elementsIn = (element: Element): Element[] => [...drawnNodes(element)].filter((node) => node instanceof Element);

/** Parts draw their content a frame or a lazy view later. */
async function settle(element: Element): Promise<void> {
  await Promise.all(elementsIn(element).map((inner) => (inner as LitElement).updateComplete));
  await new Promise(requestAnimationFrame);
}

/** The part's own element, or else its whole row. */
function elementOf({ message, part }: Hit, row: Element): Element {
  const alike = message.parts.filter(({ type }) => type === part.type);
  const drawn = row.querySelectorAll(SELECTORS[part.type] ?? ':not(*)');
  return drawn.length === alike.length ? drawn[alike.indexOf(part)]! : row;
}

/** Brings a hit into view, unfolding what hides it, and gives its range. It gives up once `isWanted` says no. */
export async function showHit(
  transcript: WfTranscript,
  hit: Hit,
  needle: string,
  isWanted: () => boolean,
): Promise<Range | undefined> {
  const row = await transcript.reveal(hit.message.id);
  if (!row) return undefined;
  await settle(row);
  const element = elementOf(hit, row);
  const folds = (): Element[] => elementsIn(element).filter((inner) => inner.matches('[aria-expanded=false]'));
  const isFolded = (): boolean => hit.part.type !== 'text' && rangesIn(element, needle).length <= hit.nth;
  for (let depth = 0; depth < MAX_UNFOLDS && isWanted() && isFolded() && folds().length; depth++) {
    for (const button of folds()) (button as HTMLElement).click();
    await settle(element);
  }
  if (!isWanted()) return undefined;
  const ranges = rangesIn(element, needle);
  const range = ranges[hit.nth] ?? ranges.at(-1);
  if (range) scrollTo(range, transcript);
  return range;
}

/** Scrolls each box around the range, and nothing outside the transcript, as `scrollIntoView` would. */
function scrollTo(range: Range, transcript: Element): void {
  const parentOf = (node: Node): Element => node.parentElement ?? (node.getRootNode() as ShadowRoot).host;
  const first = parentOf(range.startContainer);
  for (let box = first; box && box !== transcript; box = parentOf(box)) {
    if (box instanceof HTMLDetailsElement) box.open = true;
    const outer = box.getBoundingClientRect();
    const { top, bottom, left, right } = range.getBoundingClientRect();
    if (top < outer.top || bottom > outer.bottom) box.scrollTop += top - outer.top - outer.height / 3;
    if (left < outer.left || right > outer.right) box.scrollLeft += left - outer.left - outer.width / 3;
  }
}
