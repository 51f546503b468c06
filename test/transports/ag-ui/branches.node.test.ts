import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../../support/until.ts';
import { agUi, typed } from '../support/dialects.ts';
import { outline, served } from '../support/http-agent.ts';

const { ask, call, end, text } = agUi;
const state = (snapshot) => typed('STATE_SNAPSHOT', { snapshot });

test('the state of a stopped run goes with the next message', async (t) => {
  const { chat, exchange } = await served(t, agUi);
  await exchange('Go', state({ n: 1 }), typed('STATE_DELTA', { delta: [{ op: 'add', path: '/m', value: 2 }] }));
  await until(() => chat.heard('event').length === 3);
  chat.stop();
  assert.deepEqual((await exchange('Next')).json.state, { n: 1, m: 2 });
});

test('the state follows the version on show', async (t) => {
  const { chat, exchange, next } = await served(t, agUi);
  await exchange('Go', state({ version: 1 }), text('One'), end());
  const first = await chat.finished();
  chat.retry();
  assert.deepEqual((await next()).write(state({ version: 2 }) + text('Two') + end()).json.state, {});
  await chat.finished();
  chat.showVersion(first.id);
  assert.deepEqual((await exchange('Next')).json.state, { version: 1 });
});

test('the next run cancels the interrupts of the latest, once, whichever version it goes on from', async (t) => {
  const { chat, exchange, next } = await served(t, agUi);
  await exchange('Go', call('c', 'pay', '{}'), ask([['a', 'c']]));
  await chat.asking();
  chat.stop();
  const first = chat.reply();
  chat.retry();
  const again = (await next()).write(call('d', 'pay', '{}') + ask([['b', 'd']]));
  assert.deepEqual(again.json.resume, [{ interruptId: 'a', status: 'cancelled' }]);
  await chat.asking();
  chat.stop();
  chat.showVersion(first.id);
  assert.deepEqual((await exchange('Next')).json.resume, [{ interruptId: 'b', status: 'cancelled' }]);
});

test('interleaved messages make whole parts', async (t) => {
  const { chat, exchange } = await served(t, agUi);
  const piece = (kind, messageId, delta) => typed(`TEXT_MESSAGE_${kind}`, { messageId, delta });
  const starts = piece('START', 'a') + piece('CONTENT', 'a', 'Cats ') + piece('START', 'b');
  const middles = piece('CONTENT', 'b', 'Dogs ') + piece('CONTENT', 'a', 'purr.') + piece('END', 'a');
  await exchange('Go', starts, middles, piece('CONTENT', 'b', 'bark.'), piece('END', 'b'), end());
  assert.deepEqual(outline(await chat.finished()), ['Cats purr.', 'Dogs bark.']);
});
