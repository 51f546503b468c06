import type { Context } from './context.js';
import { shape, type Child } from './patch.js';

/** What a formula counts as in the budget of a pass. MathML is far slower to build and lay out than text is. */
const FORMULA_COST = 400;
const COST_PER_CHARACTER = 15;

export interface Formula {
  /** The source, with its delimiters. */
  readonly raw: string;
  readonly tex: string;
  readonly display: boolean;
}

/** A formula shows as its source until the library has loaded, and if it cannot be read. */
export function drawMath({ host, spend }: Context, { raw, tex, display }: Formula): Child {
  const library = host.loadMath();
  if (!library) return raw;
  const fill = (box: HTMLElement): void => {
    spend(FORMULA_COST + tex.length * COST_PER_CHARACTER);
    if (!library.renderMath(box, tex, display)) box.textContent = raw;
  };
  // A wide formula scrolls, which a keyboard must be able to do too.
  const attributes = display ? { class: 'math display', tabindex: 0 } : { class: 'math' };
  return shape('span', { ...attributes, part: 'math', dir: 'ltr' }, fill, [raw]);
}
