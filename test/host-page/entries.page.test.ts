import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));

for (const entry of Object.keys(exports).filter((path) => /^\.(\/\w+)?$/.test(path))) {
  const specifier = name + entry.slice(1);
  test(`${specifier} imports in Node`, async () => {
    assert.ok(Object.keys(await import(specifier)).length);
  });
}
