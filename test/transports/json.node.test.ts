import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sourceAt, sourceOf, syntaxTree } from '../../src/transports/json.ts';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 300);
const seed = Number(process.env.PROPERTY_SEED ?? 1);

function assertDescribes(node, json, value) {
  assert.equal(JSON.stringify(JSON.parse(sourceOf(json, node))), JSON.stringify(value));
  if (value === null) return assert.equal(node.type, 'null');
  assert.equal(node.type, Array.isArray(value) ? 'array' : typeof value);
  if (typeof value === 'string') assert.equal(node.value, value);
  if (typeof value !== 'object') return;
  assert.deepEqual(
    node.children.map(([key]) => key),
    Object.keys(value),
  );
  for (const [key, child] of node.children) assertDescribes(child, json, value[key]);
}

test('the syntax tree finds every value of any JSON, however it is indented', () => {
  const indents = fc.constantFrom('', '  ', '\t', '\r');
  const property = fc.property(fc.jsonValue(), indents, (value, indent) => {
    const json = indent + JSON.stringify(value, null, indent) + indent;
    assertDescribes(syntaxTree(json), json, JSON.parse(json));
  });
  fc.assert(property, { numRuns, seed });
});

test('the syntax tree refuses anything but whole JSON', () => {
  for (const text of ['', '{"a":', '"open', '[1,]', '[1 2]', '{a:1}', '1 // note', '01']) {
    assert.throws(() => syntaxTree(text), SyntaxError, text);
  }
});

test('a value keeps its numbers and its spacing as they were written', () => {
  const json = String.raw`{"note": "]}\"\\", "\u0061": [0, { "id": 12345678901234567890 }, -1.0E+400]}`;
  assert.equal(sourceAt(json, ['a', 1]), '{ "id": 12345678901234567890 }');
  assert.equal(sourceAt(json, ['a', 2]), '-1.0E+400');
  assert.equal(sourceAt(json, ['note', 'missing', 0]), undefined);
});

test('of repeated keys the tree keeps all, and a path finds the one that JSON.parse does', () => {
  const json = '{"id": 1, "id": 2}';
  assert.equal(syntaxTree(json).children.length, 2);
  assert.equal(sourceAt(json, ['id']), '2');
});
