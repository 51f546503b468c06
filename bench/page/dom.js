// Reads the page through shadow roots, from its end, where a reply grows.

export function* backwards(node, skip = 'style') {
  if (node.matches?.(skip)) return;
  yield node;
  for (let child = node.lastChild; child; child = child.previousSibling) yield* backwards(child, skip);
  if (node.shadowRoot) yield* backwards(node.shadowRoot, skip);
}

/** At least the last `length` characters under `root`. Spaces are left out, since a block may end inside a word. */
export function lastText(root, length = Infinity, skip) {
  let text = '';
  for (const node of backwards(root, skip)) {
    if (node.nodeType === Node.TEXT_NODE) text = node.data.replace(/\s+/g, '') + text;
    if (text.length > length) break;
  }
  return text;
}

export function findLast(selector, root = document.body) {
  for (const node of backwards(root)) if (node.matches?.(selector)) return node;
}

export const findAll = (selector, root = document.body) =>
  [...backwards(root)].filter((node) => node.matches?.(selector)).reverse();

/** Resolves once the next frame has been drawn. */
export const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Checks once a frame. */
export async function until(check) {
  const deadline = performance.now() + 20_000;
  while (!check()) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${check}`);
    await frame();
  }
}
