/** Where things are in the log. Positions are from the top of its content, so scrolling changes none of them. */

export const topIn = (log: Element, element: Element): number =>
  element.getBoundingClientRect().top - log.firstElementChild!.getBoundingClientRect().top;

export const distanceToEnd = (log: Element): number => log.scrollHeight - log.clientHeight - log.scrollTop;

/** Whether more than `inset` of the element shows. */
export function isInSight(log: Element, element: Element, inset = 0): boolean {
  const top = topIn(log, element) - log.scrollTop;
  return top < log.clientHeight - inset && top + element.getBoundingClientRect().height > inset;
}

/** The innermost element that shows first in `element`, through shadow roots. */
export function firstLineIn(log: Element, element: Element): Element {
  const inner = [...(element.shadowRoot ?? element).children].find((child) => isInSight(log, child));
  return inner ? firstLineIn(log, inner) : element;
}
