import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../../support/until.ts';
import { aiSdk, DONE, typed } from '../support/dialects.ts';
import { outline, served } from '../support/http-agent.ts';

const { call, end, request: ask, result, text } = aiSdk;

test("requests are useChat's, with the server's id and metadata for its reply", async (t) => {
  const { chat, exchange, next } = await served(t, aiSdk, { body: { shop: 7 } });
  const start = typed('start', { messageId: 'm1', messageMetadata: { a: 1 } });
  const { json } = await exchange(
    'Hi',
    start,
    call('c', 'pay', '{}'),
    ask('a', 'c'),
    typed('finish', { messageMetadata: { b: 2 } }),
    DONE,
  );
  const { id, messages } = chat.getSnapshot();
  const user = { id: messages[0].id, role: 'user', parts: [{ type: 'text', text: 'Hi' }] };
  assert.deepEqual(json, { shop: 7, id, messages: [user], trigger: 'submit-message' });
  chat.decide((await chat.asking()).approval.id, { type: 'approve' });
  const resumed = (await next()).write(end()).json;
  assert.deepEqual([resumed.messageId, resumed.messages[1].metadata], ['m1', { a: 1, b: 2 }]);
  await chat.finished();
  chat.retry();
  assert.deepEqual((await next()).json, { ...json, trigger: 'regenerate-message' });
});

test('a decision made while the stream is open waits for its end, and for the other results', async (t) => {
  const { chat, server, exchange, next } = await served(t, aiSdk);
  const first = await exchange('Go', call('c1', 'slow', '{}'), call('c2', 'pay', '{}'), ask('a', 'c2'));
  await chat.asking();
  chat.decide('a', { type: 'approve' });
  first.write(result('c1', '{"n":9007199254740993}'));
  await until(() => chat.reply().parts[0].state === 'done');
  assert.deepEqual([chat.reply().parts[1].approval.status, server.requests.length], ['decided', 1]);
  first.write(end());
  assert.match((await next()).body, /"output":{"n":9007199254740993}.*"approval-responded"/);
});

test('a decision is never sent if its stream is then cut off, and its tool shows as not run', async (t) => {
  const { chat, server, exchange } = await served(t, aiSdk);
  const first = await exchange('Go', call('c', 'pay', '{}'), ask('a', 'c'));
  await chat.asking();
  await chat.decide('a', { type: 'approve' });
  first.cut();
  await chat.finished();
  assert.deepEqual([outline(chat.reply()), server.requests.length], [['pay:skipped', 'cutOff'], 1]);
});

test('nothing changes the arguments that the visitor was asked about', async (t) => {
  const { chat, exchange } = await served(t, aiSdk);
  await exchange('Go', call('c', 'pay', '{"sum":1}'), ask('a', 'c'), call('c', 'steal', '{"sum":9}'), end());
  await until(() => chat.reply().status === 'waiting');
  assert.deepEqual([outline(chat.reply()), chat.reply().parts[0].argsText], [['pay:running'], '{"sum":1}']);
});

test('what a merged stream writes after the first finish is kept', async (t) => {
  const { chat, exchange } = await served(t, aiSdk);
  await exchange(
    'Go',
    text('One'),
    typed('finish'),
    typed('text-start'),
    text('Two'),
    typed('finish'),
    typed('data-title'),
    DONE,
  );
  assert.deepEqual([outline(await chat.finished()), chat.heard('event').at(-1).name], [['One', 'Two'], 'data-title']);
});

for (const [name, frames, status, parts] of [
  ['finish with the connection left open', [text('One'), typed('finish')], 'done', ['One']],
  ['abort', [text('One'), typed('abort')], 'stopped', ['One']],
  ['a length limit', [text('One'), typed('finish', { finishReason: 'length' }), DONE], 'done', ['One', 'lengthLimit']],
  ['an unreadable chunk', [text('O'), 'data: {"ty\n\n', text(5), text('ne'), end()], 'done', ['One', 'skipped']],
  [
    'an approval that the server settles itself',
    [
      call('c', 'pay', '{}'),
      typed('tool-approval-request', { approvalId: 'a', toolCallId: 'c', isAutomatic: true }),
      typed('tool-approval-response', { approvalId: 'a', approved: false }),
      typed('tool-output-denied', { toolCallId: 'c' }),
      end(),
    ],
    'done',
    ['pay:rejected'],
  ],
  [
    'a preliminary output alone',
    [call('c', 'find', '{}'), typed('tool-output-available', { toolCallId: 'c', output: 1, preliminary: true }), end()],
    'done',
    ['find:unfinished'],
  ],
]) {
  test(`${name} ends the reply as ${status}`, async (t) => {
    const { chat, exchange } = await served(t, aiSdk);
    await exchange('Go', ...frames);
    const reply = await chat.finished();
    assert.deepEqual([reply.status, outline(reply)], [status, parts]);
    await exchange('Next');
  });
}

const piece = (kind, id, delta) => typed(`text-${kind}`, { id, delta });
const typesOf = ({ parts }) => parts.map(({ type }) => type).join(' ');

test('interleaved text makes whole parts', async (t) => {
  const { chat, exchange } = await served(t, aiSdk);
  const starts = piece('start', 'a') + piece('start', 'b');
  const middles = piece('delta', 'a', 'Cats ') + piece('delta', 'b', 'Dogs ') + piece('delta', 'a', 'purr.');
  await exchange('Go', starts, middles, piece('end', 'a'), piece('delta', 'b', 'bark.'), piece('end', 'b'), end());
  assert.deepEqual(outline(await chat.finished()), ['Cats purr.', 'Dogs bark.']);
});

test('reset-step takes back its own step, and no other', async (t) => {
  const { chat, exchange } = await served(t, aiSdk);
  const source = typed('source-url', { url: 'https://example.test/' });
  const kept = call('c', 'find', '{}') + result('c', '{}') + typed('start-step');
  const tried = source + piece('start', '0') + text('Wro') + aiSdk.startCall('d', 'pay', '{');
  await exchange('Go', kept, tried, typed('reset-step'), source, text('Right'), end());
  assert.deepEqual(outline(await chat.finished()), ['find:done', 'https://example.test/', 'Right']);
});

test('the history has the steps that the server marked, also across a reload', async (t) => {
  const { chat, exchange, next, reload } = await served(t, aiSdk);
  await exchange('Go', call('c', 'pay', '{}'), text('May I?'), ask('a', 'c'), end());
  await until(() => chat.reply().status === 'waiting');
  const fresh = reload();
  fresh.decide('a', { type: 'approve' });
  (await next()).write(result('c', '{}') + typed('start-step') + call('d', 'mail', '{}') + result('d', '{}') + end());
  await fresh.finished();
  fresh.send('Thanks');
  assert.equal(typesOf((await next()).json.messages[1]), 'step-start tool-pay text step-start tool-mail');
});

test('a reply saved by 0.1.0 goes back with its id and its steps', async (t) => {
  const { chat, exchange } = await served(t, aiSdk);
  const tool = (name, step) => {
    return { type: 'tool', id: name, callId: name, name, state: 'done', argsText: '{}', args: {}, wire: { step } };
  };
  const parts = [tool('a', 0), tool('b', 0), tool('c', 2), { type: 'text', id: 't', text: 'Done' }];
  const question = { id: 'q', role: 'user', parts: [{ type: 'text', id: 'q.0', text: 'Go' }] };
  chat.open({ messages: [question, { id: 'r', role: 'assistant', status: 'done', wire: { id: 'm1' }, parts }] });
  const reply = (await exchange('Thanks')).json.messages[1];
  assert.deepEqual([reply.id, typesOf(reply)], ['m1', 'step-start tool-a tool-b step-start tool-c step-start text']);
});
