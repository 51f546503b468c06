// Reads the page as a visitor meets it: through shadow roots and slots.

const childrenOf = (node) => {
  const assigned = node.assignedNodes?.() ?? [];
  return assigned.length ? assigned : (node.shadowRoot ?? node).childNodes;
};

export function* walk(node) {
  yield node;
  for (const child of childrenOf(node)) yield* walk(child);
}

export const queryAll = (root, selector) => [...walk(root)].filter((node) => node.matches?.(selector));

export const query = (root, selector) => queryAll(root, selector)[0];

export const isShown = (element) => element.checkVisibility() || getComputedStyle(element).display === 'contents';

/** The text that shows inside `node`, with a space at each block's edge and runs of white space folded. */
export function shownText(node) {
  const read = (child) => {
    if (child.nodeType === Node.TEXT_NODE) return child.data;
    if (child.nodeType !== Node.ELEMENT_NODE || !isShown(child) || child.matches('.unseen')) return '';
    const children = child.matches('details:not([open])')
      ? child.querySelectorAll(':scope > summary')
      : childrenOf(child);
    const text = [...children].map(read).join('');
    return /^(inline|contents)$/.test(getComputedStyle(child).display) ? text : ` ${text} `;
  };
  return read(node).replace(/\s+/g, ' ').trim();
}

const nameOf = (element) =>
  element.getAttribute('aria-label') ?? (element.labels?.[0] ? shownText(element.labels[0]) : shownText(element));

/** The controls that show and have this accessible name, a string or a pattern. */
export const controls = (root, name) =>
  queryAll(root, 'button, summary, a, input, textarea, select').filter(
    (element) => isShown(element) && (name.test?.(nameOf(element)) ?? nameOf(element) === name),
  );

export const control = (root, name) => controls(root, name)[0];

export function focused(root = document) {
  const { activeElement } = root;
  return activeElement?.shadowRoot?.activeElement ? focused(activeElement.shadowRoot) : activeElement;
}
