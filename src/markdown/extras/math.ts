import temml from 'temml';
import { h, type Shape } from '../patch.js';

/** MathML is far dearer to build and lay out than text is. */
const COST = 400;
const COST_PER_CHARACTER = 15;
const MAX_NODES = 5000;

/** A formula as MathML. One that cannot be read shows as its `source`. */
export function drawMath(tex: string, source: string, display: boolean, spend: (length: number) => void): Shape {
  const fill = (box: HTMLElement): void => {
    spend(COST + tex.length * COST_PER_CHARACTER);
    try {
      // It builds nodes, not HTML, and without `trust` no command can name a URL, a class or a style.
      temml.render(tex, box, { displayMode: display, throwOnError: true, maxSize: [20, 200], maxExpand: 200 });
      if (box.querySelectorAll('*').length > MAX_NODES) box.textContent = source;
      // `\ref` makes a link all the same.
      for (const link of box.querySelectorAll('[href]')) link.removeAttribute('href');
    } catch {
      box.textContent = source;
    }
  };
  // A wide formula scrolls, which a keyboard must be able to do too.
  const attributes = display ? { class: 'math display', tabindex: 0 } : { class: 'math' };
  return h('span', { ...attributes, part: 'math', dir: 'ltr' }, fill, [source]);
}
