import type { LitElement } from 'lit';
import type { WfTranscript } from '../../elements/transcript/transcript.js';
import type { Hit } from './hits.js';
import { containerOf, drawnNodes, findRanges } from './ranges.js';

/** How many levels of collapsed content are expanded to reach a hit. */
const MAX_EXPAND_DEPTH = 6;
/** A hit that has to be scrolled to is put this far into its box. */
const SCROLL_POSITION = 1 / 3;

const SELECTOR_BY_PART_TYPE: Record<string, string> = {
  text: '[part~=markdown], [part~=bubble]',
  tool: '[part~=tool-card]',
  reasoning: '[part~=reasoning]',
};

/** Scrolls to a hit, expanding whatever hides it, and gives its range. It stops once `isStillCurrent` returns false. */
export async function showHit(
  transcript: WfTranscript,
  hit: Hit,
  query: string,
  isStillCurrent: () => boolean,
): Promise<Range | undefined> {
  const row = await transcript.reveal(hit.message.id);
  if (!row) return undefined;
  await untilRendered(row);
  const element = findPartElement(hit, row) ?? row;
  const isCollapsed = (): boolean => hit.part.type !== 'text' && findRanges(element, query).length <= hit.indexInPart;
  for (let depth = 0; depth < MAX_EXPAND_DEPTH && isStillCurrent() && isCollapsed(); depth++) {
    const toggles = drawnElements(element).filter((child) => child.matches('[aria-expanded=false]'));
    if (!toggles.length) break;
    for (const toggle of toggles) (toggle as HTMLElement).click();
    await untilRendered(element);
  }
  if (!isStillCurrent()) return undefined;
  const ranges = findRanges(element, query);
  const range = ranges[hit.indexInPart] ?? ranges.at(-1);
  if (range) scrollToRange(range, transcript);
  return range;
}

function drawnElements(element: Element): Element[] {
  return [...drawnNodes(element)].filter((node) => node instanceof Element);
}

/** Nested elements draw their content after their own update, or a frame later. */
async function untilRendered(element: Element): Promise<void> {
  await Promise.all(drawnElements(element).map((child) => (child as LitElement).updateComplete));
  await new Promise(requestAnimationFrame);
}

/** Parts are matched to elements by their order, which works only if each part of that type has one. */
function findPartElement({ message, part }: Hit, row: Element): Element | undefined {
  const selector = SELECTOR_BY_PART_TYPE[part.type];
  if (!selector) return undefined;
  const partsOfType = message.parts.filter(({ type }) => type === part.type);
  const elements = row.querySelectorAll(selector);
  return elements.length === partsOfType.length ? elements[partsOfType.indexOf(part)] : undefined;
}

/** Scrolls each box around the range. `scrollIntoView` would also scroll the page outside the transcript. */
function scrollToRange(range: Range, transcript: Element): void {
  for (let box = containerOf(range.startContainer); box && box !== transcript; box = containerOf(box)) {
    if (box instanceof HTMLDetailsElement) box.open = true;
    const view = box.getBoundingClientRect();
    const { top, bottom, left, right } = range.getBoundingClientRect();
    if (top < view.top || bottom > view.bottom) box.scrollTop += top - view.top - view.height * SCROLL_POSITION;
    if (left < view.left || right > view.right) box.scrollLeft += left - view.left - view.width * SCROLL_POSITION;
  }
}
