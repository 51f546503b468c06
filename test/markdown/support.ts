import { fixture, html } from '@open-wc/testing';
import '../../src/elements/markdown/markdown.ts';

export const rootOf = (element) => element.shadowRoot.querySelector('.markdown');

/** Without the comments by which Lit finds its way. */
export const htmlOf = (element) => rootOf(element).innerHTML.replace(/<!--.*?-->/g, '');

export async function show(element, text, streaming = false) {
  Object.assign(element, { text, streaming });
  await element.updateComplete;
  return rootOf(element);
}

export async function mount(text = '', properties = {}) {
  const element = Object.assign(await fixture(html`<wf-markdown></wf-markdown>`), properties);
  await show(element, text, properties.streaming);
  return element;
}

/** Streams `text` into `element` from nothing, in chunks of the given sizes in turn, and ends the stream. */
export async function stream(element, text, sizes = [1], onFrame = undefined) {
  await show(element, '');
  for (let at = 0, i = 0; at < text.length; i++) {
    at += sizes[i % sizes.length];
    const root = await show(element, text.slice(0, at), true);
    onFrame?.(root, text.slice(0, at));
  }
  return show(element, text);
}

const BLOCK = /^(p|h\d|ul|ol|li|blockquote|pre|hr|br|table|thead|tbody|tr|th|td|div|details|summary)$/;
const KEPT = { a: ['href', 'title'], ol: ['start'], th: ['align'], td: ['align'] };

/** The same for every way of escaping one address. */
const plainUrl = (href) => unescape(new URL(href.replaceAll('\\', '%5C'), 'http://h').href).replace('http://h/', '/');

/** The meaning of some DOM as compact HTML: no wrappers, controls, styling attributes or idle white space. */
export function outline(root) {
  const write = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/[ \t\n]+/g, ' ').replace(/</g, '&lt;');
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches('.bar')) return '';
    const tag = node.localName;
    if (tag === 'pre') return `\0<pre>${JSON.stringify(node.textContent)}</pre>\0`;
    if (tag === 'math') return `<math>${node.textContent}</math>`;
    const inside = [...node.childNodes].map(write).join('');
    if (tag === 'div' || tag === 'span') return inside;
    const attributes = (KEPT[tag] ?? [])
      .filter((name) => node.hasAttribute(name))
      .map((name) => ` ${name}="${name === 'href' ? plainUrl(node.getAttribute(name)) : node.getAttribute(name)}"`);
    const edge = BLOCK.test(tag) ? '\0' : '';
    const end = /^(br|hr|input|img)$/.test(tag) ? '' : `${inside}${edge}</${tag}>${edge}`;
    return `${edge}<${tag}${attributes.join('')}>${edge}${end}`;
  };
  return [...root.childNodes]
    .map(write)
    .join('')
    .replace(/ *\0[ \0]*/g, '');
}
