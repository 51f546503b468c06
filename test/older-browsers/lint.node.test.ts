import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { ESLint } from 'eslint';

const eslint = new ESLint();

/** Types need a file that is in the project, so the text takes the place of one. */
async function messagesOf(rule, text) {
  const [{ messages, fatalErrorCount }] = await eslint.lintText(text, { filePath: 'src/platform/url.ts' });
  assert.equal(fatalErrorCount, 0);
  return messages.filter(({ ruleId }) => ruleId === rule).map(({ message }) => message.split(' is missing')[0]);
}

test('newer APIs are reported, and older ones and namesakes of ours are not', async () => {
  const text = `
    declare const element: HTMLButtonElement | undefined;
    URL.parse('/');
    AbortSignal.any([]);
    element?.checkVisibility();
    element!.showPopover();
    Promise.withResolvers();
    Object.assign(element!, { ariaLabel: 'Open' });
    new Intl.Segmenter();
    requestIdleCallback(() => {});

    AbortSignal.timeout(1);
    element?.focus();
    [1].findLast(Boolean);
    ({ showPopover() {} }).showPopover();`;
  assert.deepEqual(await messagesOf('browsers/api', text), [
    'URL.parse',
    'AbortSignal.any',
    'Element.checkVisibility',
    'HTMLElement.showPopover',
    'Promise.withResolvers',
    'Element.ariaLabel',
    'Intl.Segmenter',
    'requestIdleCallback',
  ]);
});

test('newer CSS is reported, unless it is under @supports or listed as harmless', async () => {
  const text = `css\`
    a:dir(rtl) { --tint: light-dark(red, blue); color: oklch(from red l c h); float: inline-start; height: 1lh; }
    a:has(b) { b { color: red; } }
    @supports (color: light-dark(red, red)) { a { color: light-dark(red, blue); } }
    a:is(b) { scrollbar-width: thin; color: color-mix(in srgb, red, blue); }\``;
  assert.deepEqual(await messagesOf('browsers/css', text), [
    ':dir',
    'light-dark()',
    'oklch(from)',
    'float: inline-start',
    'the unit lh',
    ':has',
    'nesting',
  ]);
});

test('a cycle is reported even when it imports only types', (t) => {
  const cwd = mkdtempSync(join(tmpdir(), 'cycle-'));
  t.after(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, 'src'));
  writeFileSync(join(cwd, 'src/a.ts'), "import type { B } from './b.js'; export type A = B[];");
  writeFileSync(join(cwd, 'src/b.ts'), "import type { A } from './a.js'; export type B = { a: A };");
  const options = ['--config', resolve('.dependency-cruiser.js'), 'src'];
  const { status, stdout } = spawnSync(resolve('node_modules/.bin/depcruise'), options, { cwd, encoding: 'utf8' });
  assert.equal(status, 1);
  assert.match(stdout, /no-cycles/);
});
