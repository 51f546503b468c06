/* eslint-disable browsers/api, browsers/css -- `show` outlines the match where there are no highlights */
import { css } from 'lit';
import { containerOf } from './ranges.js';

const highlightStyles = css`
  ::highlight(wf-match) {
    background-color: #fde68a;
    color: #1c1c21;
  }
  ::highlight(wf-current-match) {
    background-color: #fb923c;
    color: #1c1c21;
  }
`;

const OUTLINE: Keyframe = { outline: '2px solid #fb923c', outlineOffset: '2px' };

/** Marks one find bar's matches without changing the DOM, which a streaming reply may be updating. */
export class Highlighter {
  /** The page's highlights are shared by every console on it, so each removes only its own ranges. */
  #added: { readonly highlight: Highlight; readonly range: Range }[] = [];
  #outline?: Animation;

  show(matches: readonly Range[], current?: Range): void {
    this.clear();
    if (CSS.highlights) {
      for (const range of matches) this.#add('wf-match', range, { priority: 0 });
      if (current) this.#add('wf-current-match', current, { priority: 1 });
    } else if (current) {
      // Safari before 17.2 and Firefox before 140 have no highlights. An animation styles an element without changing it.
      this.#outline = containerOf(current.startContainer).animate([OUTLINE, OUTLINE], { fill: 'forwards' });
    }
  }

  clear(): void {
    for (const { highlight, range } of this.#added) highlight.delete(range);
    this.#added = [];
    this.#outline?.cancel();
    this.#outline = undefined;
  }

  #add(name: string, range: Range, { priority }: { priority: number }): void {
    const highlight = CSS.highlights.get(name) ?? new Highlight();
    highlight.priority = priority;
    highlight.add(range);
    CSS.highlights.set(name, highlight);
    this.#added.push({ highlight, range });

    // A highlight's style has to be in the shadow root that holds its text.
    const { adoptedStyleSheets } = range.startContainer.getRootNode() as ShadowRoot;
    const styleSheet = highlightStyles.styleSheet!;
    if (!adoptedStyleSheets.includes(styleSheet)) adoptedStyleSheets.push(styleSheet);
  }
}
