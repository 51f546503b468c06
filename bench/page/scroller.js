export const addDiv = (parent) => parent.appendChild(document.createElement('div'));

/** A bare scrolling box that stays at the bottom. Returns the element to draw in. */
export function scroller(box) {
  const outer = addDiv(box);
  const content = addDiv(outer);
  outer.style.cssText = 'height:100%;overflow:auto';
  new ResizeObserver(() => (outer.scrollTop = outer.scrollHeight)).observe(content);
  return content;
}
