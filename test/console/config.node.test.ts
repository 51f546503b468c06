import assert from 'node:assert/strict';
import { test } from 'node:test';
import { flattenConfig, parseInput } from '../../src/console/panels/config.ts';
import { estimateTokens } from '../../src/console/shell/estimate-tokens.ts';

const setting = (value, key = 'a') => flattenConfig({ [key]: value })[0];
const read = (value, typed) => parseInput(setting(value), typed);

test('nested settings get dotted keys and the kind of their value', () => {
  const settings = flattenConfig({ a: { b: { on: true }, list: ['x'], maxTokens: 5 }, none: null, name: 'n' });
  assert.deepEqual(
    settings.map(({ key, kind }) => `${key} ${kind}`),
    ['a.b.on switch', 'a.list json', 'a.maxTokens number', 'none json', 'name text'],
  );
});

test('a secret never reaches its field, masked or not', () => {
  for (const mask of ['********', 'sk-****abcd', 'sk-...abcd', '••••', '[REDACTED]']) {
    assert.equal(setting(mask).initialText, '', mask);
    assert.deepEqual(read(mask, ` ${mask}`), { problem: 'holdsMask' });
  }
  for (const key of ['apiKey', 'api_key', 'accessToken', 'PASSWORD'])
    assert.equal(setting('real', key).initialText, '');
  for (const text of ['src/**/*.ts', 'Be **brief**', 'Wait...']) assert.equal(setting(text).initialText, text);
});

test('a mask inside a longer value is not written back', () => {
  assert.deepEqual(read('pg://me:****@a', 'pg://me:****@b'), { problem: 'holdsMask' });
  assert.deepEqual(read([{ key: 'sk-***1' }], '[{"key": "sk-***1", "n": 2}]'), { problem: 'holdsMask' });
  assert.deepEqual(read([{ key: 'sk-***1' }], '[{"key": "sk-new"}]'), { value: [{ key: 'sk-new' }] });
});

test('a number is read as people type it, or refused if it is unclear', () => {
  for (const typed of [' 12 ', '１２', '+12.0', '1.2e1']) assert.deepEqual(read(1, typed), { value: 12 });
  for (const typed of ['', '1,000', '0x10', '1e999', '9007199254740993']) {
    assert.deepEqual(read(1, typed), { problem: 'notNumber' });
  }
});

test('a list stays a list', () => {
  assert.deepEqual(read(['a'], '["a", "b"]'), { value: ['a', 'b'] });
  for (const typed of ['a, b', '"a"', '{}']) assert.deepEqual(read(['a'], typed), { problem: 'notJson' });
});

test('a draft’s estimate weighs scripts and attached text', () => {
  const tokens = (text, attachments = []) => estimateTokens({ text, attachments });
  assert.deepEqual([tokens(''), tokens('abcdefgh'), tokens('退货期限'), tokens('x'.repeat(4e6))], [0, 2, 4, 1e6]);
  assert.equal(tokens('abcd', [{ text: 'abcd' }, { url: 'data:,abcd' }]), 2);
});
