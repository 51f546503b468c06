import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { TRANSCRIPT_PARTS } from '../../src/elements/transcript/exported-parts.ts';

const docs = readFileSync('docs/theming.md', 'utf8');
const sourceIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8'))
    .join('\n');
const sorted = (names) => [...new Set(names)].sort();

test('the documented tokens are the ones that the source reads', () => {
  assert.deepEqual(
    sorted(docs.match(/(?<=^\| `)--wf-[\w-]+/gm)),
    sorted(sourceIn('src').match(/(?<=var\(\s*)--wf-[\w-]+/g)),
  );
});

test('the documented parts are the ones that the chat names or forwards', () => {
  const source = sourceIn('src/elements/chat') + sourceIn('src/elements/launcher');
  const exposed = [...source.match(/(?<=\b(?:part|exportparts)=")[^"]+/g), TRANSCRIPT_PARTS].flatMap((names) =>
    names.split(/[\s,]+/),
  );
  const table = docs.split('## Parts')[1].split('## Slots')[0];
  assert.deepEqual(sorted(table.match(/(?<=[|,] `)[\w-]+/g)), sorted(exposed));
});
