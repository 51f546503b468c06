import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { it } from 'node:test';
import { pages } from './pages.ts';

/** A heading's anchor, as GitHub makes it. */
const anchorOf = ({ text }) =>
  text
    .replace(/\]\([^)]*\)/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

function addressesIn({ type, href, text }) {
  if (type === 'link' || type === 'image') return href;
  return type === 'html' ? (text.match(/(?<=\b(?:href|src|srcset)=")[^"]+/g) ?? []) : [];
}

function resolves(from, address) {
  const [path, anchor] = decodeURI(address).split('#');
  const target = path ? join(dirname(from), path) : from;
  const headings = pages.find(({ file }) => file === target)?.tokens.filter(({ type }) => type === 'heading');
  return existsSync(target) && (!anchor || !headings || headings.map(anchorOf).includes(anchor));
}

it('The manual’s links lead to files and headings that exist', () => {
  const broken = pages.flatMap(({ file, tokens }) =>
    tokens
      .flatMap(addressesIn)
      .filter((address) => !URL.canParse(address) && !resolves(file, address))
      .map((address) => `${file}: ${address}`),
  );
  assert.deepEqual(broken, []);
});
