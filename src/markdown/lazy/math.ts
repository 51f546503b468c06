/** Formulas as MathML. It loads on use, so it imports only its library. */
import temml from 'temml';

/** A short formula can ask for a huge drawing. Temml reads `maxSize` as ems and points. */
const LIMITS = { maxSize: [20, 200] as [number, number], maxExpand: 200 };
const MAX_ELEMENTS = 5000;

/** Fills `box` with the formula. Returns false if it cannot be read, or is too large to show. */
export function renderMath(box: HTMLElement, tex: string, display: boolean): boolean {
  try {
    // It builds nodes, not HTML, and without `trust` no command can name a URL, a class or a style.
    temml.render(tex, box, { displayMode: display, throwOnError: true, ...LIMITS });
  } catch {
    return false;
  }
  // `\ref` makes a link all the same.
  for (const link of box.querySelectorAll('[href]')) link.removeAttribute('href');
  return box.querySelectorAll('*').length <= MAX_ELEMENTS;
}
