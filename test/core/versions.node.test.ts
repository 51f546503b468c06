import assert from 'node:assert/strict';
import { test } from 'node:test';
import { textOf, versionsOf } from '../../src/headless.ts';
import { until } from '../support/until.ts';
import { byHand, END, say, texts } from './by-hand.ts';

const FAIL = [{ type: 'part', part: { type: 'error', code: 'network' } }, END];
const THREE_TURNS = ['One', 'A', 'Two', 'B', 'Three', 'C'];

async function afterThreeTurns() {
  const hand = await byHand();
  const { chat, emit } = hand;
  chat.load(THREE_TURNS.map((content, i) => ({ role: i % 2 ? 'assistant' : 'user', content })));
  await until(() => hand.links.length === 2);
  const at = (index) => chat.getSnapshot().messages.at(index);
  const versions = (index) => versionsOf(chat.getSnapshot(), at(index)).map(({ parts }) => textOf(parts));
  return { chat, emit, at, versions };
}

test('an edit starts a branch, and switching shows each whole branch as it was left', async () => {
  const { chat, emit, at, versions } = await afterThreeTurns();
  const [one, c] = [at(0), at(5)];
  chat.retry();
  emit(say('C2'), END);
  assert.deepEqual(versions(5), ['C', 'C2']);
  chat.showVersion(c.id);
  chat.retry(one.id, 'Uno');
  assert.equal(chat.showVersion(one.id), false);
  emit(say('D'), END);
  const uno = at(0);
  assert.deepEqual(
    [texts(chat), versions(0)],
    [
      ['Uno', 'D'],
      ['One', 'Uno'],
    ],
  );
  chat.showVersion(one.id);
  assert.deepEqual(texts(chat), THREE_TURNS);
  chat.showVersion(uno.id);
  assert.deepEqual(texts(chat), ['Uno', 'D']);
});

test('Regenerate that fails before any content leaves the old reply, with the error, and no version', async () => {
  const { chat, emit, at, versions } = await afterThreeTurns();
  chat.retry();
  emit(...FAIL);
  const { questionId, error } = chat.getSnapshot().failedAttempt;
  assert.deepEqual([texts(chat), versions(5), questionId, error.code], [THREE_TURNS, ['C'], at(4).id, 'network']);
  assert.equal(chat.heard('done')[0].message.status, 'failed');
  chat.retry(questionId);
  assert.equal(chat.getSnapshot().failedAttempt, undefined);
});

test('an edit that fails before any content leaves every turn, and can be tried again', async () => {
  const { chat, emit, at, versions } = await afterThreeTurns();
  chat.retry(at(0).id, 'Uno');
  emit(...FAIL);
  for (let attempt = 0; attempt < 2; attempt++) {
    assert.deepEqual([texts(chat), versions(0)], [THREE_TURNS, ['One', 'Uno']]);
    chat.retry(chat.getSnapshot().failedAttempt.questionId);
    emit(...(attempt ? [say('D'), END] : FAIL));
  }
  assert.deepEqual([texts(chat), versions(1)], [['Uno', 'D'], ['D']]);
});

test('Retry keeps half a reply as a version, and in view if it fails, but not a reply that is only an error', async () => {
  const { chat, emit, versions } = await afterThreeTurns();
  chat.send('Four');
  emit(...FAIL);
  chat.retry();
  emit(say('Half'), ...FAIL);
  chat.retry();
  emit(...FAIL);
  assert.deepEqual([texts(chat).at(-1), versions(-1)], ['Half', ['Half']]);
  chat.retry();
  emit(say('Whole'), END);
  assert.deepEqual(versions(-1), ['Half', 'Whole']);
});

test('Stop before any content undoes Regenerate, and keeps an edit in view', async () => {
  const { chat, at } = await afterThreeTurns();
  chat.retry();
  chat.stop();
  assert.deepEqual([texts(chat), chat.getSnapshot().failedAttempt], [THREE_TURNS, undefined]);
  chat.retry(at(0).id, 'Uno');
  chat.stop();
  assert.deepEqual(texts(chat), ['Uno', '']);
});
