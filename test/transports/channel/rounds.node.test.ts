import assert from 'node:assert/strict';
import { test } from 'node:test';
import { saying } from '../../support/channel-server.ts';
import { until } from '../../support/until.ts';
import { connected, END, FLUSH, result, START, text, use } from './setup.ts';

test('each round of a run is a step', async (t) => {
  const { chat } = await connected(t, { echo: false });
  await chat.say('Go');
  await chat.get(START, text('Looking.'), use('c', 'read'), FLUSH, result('c', 'ok'), ...saying('Found.'));
  const steps = chat.reply().parts.map(({ step }) => step);
  assert.deepEqual(steps, [1, 1, 2]);
});

test('a stored reply that ends with a round of calls is not taken for whole', async (t) => {
  const { server, chat } = await connected(t, { kind: 'spec', echo: false });
  await chat.say('Go');
  await chat.get(START, use('c', 'read'), FLUSH);
  const client = server.newest();
  server.drop();
  await chat.finished();
  await chat.is('open');
  client.send(result('c', 'ok'), ...saying('Found.'));
  await until(() => chat.transcript().at(-1) === 'read: done | Found.', 'the rest of the reply');
});

test('a cut-off reply gets its own ending after the visitor has sent the same words again', async (t) => {
  const { server, chat } = await connected(t, { echo: false });
  await chat.say('Go on');
  await chat.get(START, text('One'));
  const client = server.newest();
  server.drop();
  await chat.finished();
  await chat.is('open');
  client.send(text(', two'), FLUSH, END);
  await chat.say('Go on');
  await chat.get(...saying('Three'));
  await until(() => chat.transcript()[1] === 'One, two', 'the rest of the reply');
  assert.deepEqual(chat.transcript(), ['Go on', 'One, two', 'Go on', 'Three']);
});
