import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../../support/until.ts';
import { asked, typesOf } from './setup.ts';

const call = (request, id, args = {}) => request.event('wf:tool_call', { id, name: 'book', args });
const ask = (request, id, more = {}) =>
  call(request, id).event('wf:approval_request', { id: `ask-${id}`, toolCallId: id, name: 'book', args: {}, ...more });
const stateOf = (chat) => chat.reply().parts.map((part) => [part.state, part.approval?.status]);

test('two open approvals each get their own decision, once', async (t) => {
  const { chat, request, server } = await asked(t);
  ask(ask(request, 'a'), 'b');
  await until(() => chat.heard('approval').length === 2);
  const decisions = [
    chat.decide('ask-a', { type: 'approve' }),
    chat.decide('ask-a', { type: 'approve' }),
    chat.decide('ask-a', { type: 'reject' }),
    chat.decide('ask-b', { type: 'reject', note: 'No' }),
  ];
  (await server.next('/api/approve')).reply();
  (await server.next('/api/approve')).reply(200, { ok: true });
  await Promise.all(decisions);
  assert.deepEqual(
    server
      .to('/approve')
      .map(({ body }) => body)
      .sort(),
    ['{"id":"ask-a","decision":"approved"}', '{"id":"ask-b","decision":"rejected","note":"No"}'],
  );
});

for (const [name, answer, words] of [
  ['a 500', (r) => r.reply(500, { error: 'Down' }), /Down/],
  ['ok: false', (r) => r.reply(200, { ok: false }), /refused/],
  ['an HTML page', (r) => r.reply(200, '<html>', { 'content-type': 'text/html' }), /approve-endpoint/],
]) {
  test(`a decision answered with ${name} shows why, and can be made again with fresh headers`, async (t) => {
    let token = 0;
    const { chat, request, server } = await asked(t, { headers: () => ({ authorization: `t${++token}` }) });
    ask(request, 'a');
    await chat.asking();
    chat.decide('ask-a', { type: 'approve' });
    answer(await server.next('/approve'));
    assert.match((await chat.asking()).approval.error, words);
    chat.decide('ask-a', { type: 'reject' });
    const second = await server.next('/approve');
    assert.deepEqual([second.json.decision, second.headers.authorization], ['rejected', 't3']);
  });
}

test("an approval's own arguments replace the call's", async (t) => {
  const { chat, request } = await asked(t);
  ask(request, 'a', { name: 'pay', args: { amount: 9 } });
  const tool = await chat.asking();
  assert.deepEqual([tool.name, tool.args, tool.approval.argsText], ['pay', { amount: 9 }, '{"amount":9}']);
});

test('big numbers are neither held nor sent back rounded', async (t) => {
  const { chat, request, server } = await asked(t, { toolHistory: true });
  const args = '{"order":9007199254740993,"n":1}';
  request.write(`event: wf:approval_request\ndata: {"id":"x","toolCallId":"a","name":"pay","args":${args}}\n\n`);
  assert.equal((await chat.asking()).argsText, args);
  const argsText = args.replace(':1}', ':2}');
  chat.decide('x', { type: 'edit', argsText });
  assert.equal((await server.next('/approve')).body, `{"id":"x","decision":"modified","modifiedArgs":${argsText}}`);
  request.write('event: wf:tool_result\ndata: {"id":"a","ok":true,"output":[9007199254740995]}\n\n').event('wf:done');
  await chat.finished();
  chat.send('More');
  const [, reply, result] = (await server.next('/chat')).json.messages;
  assert.deepEqual([reply.tool_calls[0].function.arguments, result.content], [argsText, '[9007199254740995]']);
});

test('Stop rejects open approvals, leaves a running tool unknown, and the history stays paired', async (t) => {
  const { chat, request, server } = await asked(t, { toolHistory: true });
  ask(call(request, 'a'), 'b');
  await chat.asking();
  chat.stop();
  assert.deepEqual(stateOf(chat), [
    ['unknown', undefined],
    ['rejected', 'decided'],
  ]);
  const rejection = await server.next('/approve');
  rejection.reply();
  assert.deepEqual(rejection.json, { id: 'ask-b', decision: 'rejected' });
  await until(() => request.closed);
  chat.send('Again');
  const { messages } = (await server.next('/chat')).json;
  assert.deepEqual(
    messages.map(({ role, tool_call_id }) => tool_call_id ?? role),
    ['user', 'assistant', 'a', 'b', 'user'],
  );
});

test('without tool history, a stopped reply with no words is left out', async (t) => {
  const { chat, request, server } = await asked(t);
  call(request, 'a');
  await until(() => chat.reply().parts.length);
  chat.stop();
  chat.send('Again');
  assert.deepEqual(
    (await server.next('/chat')).json.messages.map(({ role }) => role),
    ['user', 'user'],
  );
});

test('a dropped stream closes its approvals and sends no decision', async (t) => {
  const { chat, request, server } = await asked(t);
  ask(request, 'a');
  await chat.asking();
  request.cut();
  await chat.finished();
  await chat.decide('ask-a', { type: 'approve' });
  assert.deepEqual([stateOf(chat)[0], server.requests.length], [['skipped', 'closed'], 1]);
});

test('an approval that the server rejects after we approved has expired', async (t) => {
  const { chat, request, server } = await asked(t);
  ask(request, 'a');
  await chat.asking();
  chat.decide('ask-a', { type: 'approve' });
  (await server.next('/approve')).reply();
  request
    .event('wf:tool_result', { id: 'a', ok: false, error: { code: 'rejected', message: '用户拒绝' } })
    .event('wf:done');
  await chat.finished();
  assert.deepEqual(stateOf(chat)[0], ['expired', 'expired']);
});

test("a deadline is moved to the visitor's clock, or dropped if that cannot be done", async (t) => {
  const serverNow = Date.now() - 600_000;
  const told = await asked(t);
  told.request.head(200, { 'content-type': 'text/event-stream', date: new Date(serverNow).toUTCString() });
  ask(told.request, 'a', { expiresAt: serverNow + 300_000 });
  assert.equal(Math.round(((await told.chat.asking()).approval.expiresAt - Date.now()) / 60_000), 5);

  const untold = await asked(t);
  ask(untold.request, 'a', { expiresAt: serverNow + 300_000 });
  assert.equal((await untold.chat.asking()).approval.expiresAt, undefined);
});

test('a call id used in two rounds gives two cards, and two rounds of history', async (t) => {
  const { chat, request, server } = await asked(t, { toolHistory: true });
  for (const n of [1, 2])
    call(request, 'same', { n }).event('wf:tool_result', { id: 'same', ok: true, output: n * 10 });
  request.event('wf:token', { text: 'Done' }).event('wf:done');
  assert.deepEqual((await chat.finished()).parts.map(({ args, output }) => [args?.n, output]).slice(0, 2), [
    [1, 10],
    [2, 20],
  ]);
  chat.send('More');
  const { messages } = (await server.next('/chat')).json;
  assert.deepEqual(
    messages.map(({ content }) => content),
    ['Hi', '', '10', '', '20', 'Done', 'More'],
  );
});

test('progress goes to its own call, else to the one that the latest step started', async (t) => {
  const { chat, request } = await asked(t);
  call(call(call(request, 'a'), 'b'), 'c').event('wf:step', { type: 'tool', toolCallId: 'a' });
  request
    .event('wf:tool_progress', { toolCallId: 'wrong', message: 'A' })
    .event('wf:tool_progress', { toolCallId: 'b', message: 'B' });
  request.event('wf:done');
  assert.deepEqual(
    (await chat.finished()).parts.map(({ progress }) => progress?.message),
    ['A', 'B', undefined],
  );
});

test("a sub-agent's error stays in its card, and its call's result ends it", async (t) => {
  const { chat, request } = await asked(t);
  call(request, 'a').event('wf:message_start').event('wf:error', { message: 'Inner' });
  request.event('wf:tool_result', { id: 'a', ok: true }).event('wf:token', { text: 'Outer' }).event('wf:done');
  const reply = await chat.finished();
  assert.deepEqual([reply.status, typesOf(reply), typesOf(reply.parts[0])], ['done', ['tool', 'text'], ['error']]);
  assert.deepEqual(chat.heard('error'), []);
});
