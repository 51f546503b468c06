// Against AG-UI's own packages: its encoder writes the streams, its schemas check both directions, and its client
// says what the history should be.
import { HttpAgent } from '@ag-ui/client';
import { EventSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../../support/until.ts';
import { agUi } from '../support/dialects.ts';
import { outline, served } from '../support/http-agent.ts';

const event = (type, fields = {}) => new EventEncoder().encode(EventSchema.parse({ type, ...fields }));

const finished = (fields = {}) => event('RUN_FINISHED', { threadId: 't', runId: 'r', ...fields });

const interrupted = (...interrupts) => finished({ outcome: { type: 'interrupt', interrupts } });

const say = (messageId, delta, more = {}, kind = 'TEXT') =>
  event(`${kind}_MESSAGE_START`, { messageId, role: kind === 'TEXT' ? 'assistant' : 'reasoning', ...more }) +
  event(`${kind}_MESSAGE_CONTENT`, { messageId, delta, ...more }) +
  event(`${kind}_MESSAGE_END`, { messageId, ...more });

const call = (toolCallId, toolCallName, delta, { parentMessageId, ...more } = {}) =>
  event('TOOL_CALL_START', { toolCallId, toolCallName, parentMessageId, ...more }) +
  event('TOOL_CALL_ARGS', { toolCallId, delta, ...more }) +
  event('TOOL_CALL_END', { toolCallId, ...more });

const result = (toolCallId, content) =>
  event('TOOL_CALL_RESULT', { messageId: `r-${toolCallId}`, toolCallId, content });

const plain = (value) => JSON.parse(JSON.stringify(value));

test('the next request has the messages and state that the reference client would send, after a reload too', async (t) => {
  const { chat, server, exchange, next, reload } = await served(t, agUi, { body: { state: { cart: [] } } });
  const frames = [
    event('REASONING_START', { messageId: 'span' }),
    say('think', 'Hm.', {}, 'REASONING'),
    event('REASONING_ENCRYPTED_VALUE', { subtype: 'message', entityId: 'think', encryptedValue: 'sealed' }),
    event('REASONING_END', { messageId: 'span' }),
    say('m1', 'Looking.'),
    call('c1', 'find', '{"id": 9007199254740993}', { parentMessageId: 'm1' }),
    result('c1', '{"status": "sent"}'),
    event('TOOL_CALL_CHUNK', { toolCallId: 'c2', toolCallName: 'search', parentMessageId: 'm2', delta: '{"q":' }),
    event('TOOL_CALL_CHUNK', { delta: '1}' }),
    result('c2', [{ type: 'text', text: 'A hit', metadata: { source: 'https://example.test/a', title: 'A' } }]),
    event('STATE_DELTA', { delta: [{ op: 'add', path: '/cart/-', value: 'tea' }] }),
    event('TEXT_MESSAGE_CHUNK', { messageId: 'm3', delta: 'Se' }),
    event('TEXT_MESSAGE_CHUNK', { delta: 'nt.' }),
    finished({ usage: [{ inputTokens: 10, outputTokens: 2 }, { inputTokens: 1 }] }),
  ];
  const first = await exchange('Where?', ...frames);
  const reply = await chat.finished();
  assert.deepEqual(outline(reply), ['Hm.', 'Looking.', 'find:done', 'search:done', 'https://example.test/a', 'Sent.']);
  assert.deepEqual([reply.parts[2].output, reply.usage], [{ status: 'sent' }, { input: 11, output: 2 }]);

  const reference = new HttpAgent({
    url: `${server.url}/reference`,
    initialMessages: first.json.messages,
    initialState: { cart: [] },
  });
  const run = reference.runAgent();
  (await server.next('/reference')).write(agUi.start() + frames.join('')).end();
  await run;

  reload().send('Thanks');
  const { json } = await next();
  assert.deepEqual(json.messages.slice(0, -1), plain(reference.messages));
  assert.deepEqual([json.state, reference.state], [{ cart: ['tea'] }, { cart: ['tea'] }]);
  assert.deepEqual([json.threadId === first.json.threadId, json.runId === first.json.runId], [true, false]);
});

test('Regenerate takes back what the reply did to the state', async (t) => {
  const { chat, exchange, next } = await served(t, agUi);
  for (const n of [1, 2]) {
    await exchange('Count', event('STATE_SNAPSHOT', { snapshot: { n } }), finished());
    await chat.finished();
  }
  chat.retry();
  assert.deepEqual((await next()).json.state, { n: 1 });
});

test("an image goes as a data part, beside the host's tools and context", async (t) => {
  const context = [{ description: 'page', value: '/cart' }];
  const { chat, next } = await served(t, agUi, { body: { context, threadId: 'lost' } });
  chat.send('Look', [{ type: 'attachment', name: 'a.png', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' }]);
  const { json } = await next();
  assert.deepEqual(json.messages[0].content, [
    { type: 'text', text: 'Look' },
    { type: 'image', source: { type: 'data', value: 'AAAA', mimeType: 'image/png' } },
  ]);
  assert.deepEqual([json.context, json.tools, json.threadId], [context, [], chat.getSnapshot().id]);
});

const schema = (...names) => ({ type: 'object', properties: Object.fromEntries(names.map((name) => [name, {}])) });
const onCall = (responseSchema) => ({ reason: 'tool_call', toolCallId: 'c', responseSchema });
const BIG = '{"sum":9007199254740993}';

for (const [name, interrupt, choices, decision, entry, cards] of [
  ['approving a call', onCall(), 'approve reject', { type: 'approve' }, '"payload":{"approved":true}', ['pay:done']],
  [
    'rejecting a call',
    onCall(),
    'approve reject',
    { type: 'reject', note: 'lost' },
    '"payload":{"approved":false}',
    ['pay:rejected'],
  ],
  [
    'a note',
    onCall(schema('approved', 'feedback')),
    'approve reject note',
    { type: 'reject', note: 'No' },
    '"payload":{"approved":false,"feedback":"No"}',
    ['pay:rejected'],
  ],
  [
    'an edit',
    onCall(schema('approved', 'editedArgs')),
    'approve reject edit',
    { type: 'edit', argsText: BIG },
    `"payload":{"approved":true,"editedArgs":${BIG}}`,
    ['pay:done'],
  ],
  [
    'a confirmation',
    { reason: 'confirmation' },
    'approve reject',
    { type: 'approve' },
    '"payload":true',
    ['pay:done', 'confirmation:done'],
  ],
  [
    'a filled form',
    { reason: 'input_required', responseSchema: schema('sum') },
    'reject edit',
    { type: 'edit', argsText: BIG },
    `"payload":${BIG}`,
    ['pay:done', 'input_required:done'],
  ],
  [
    'a refused form',
    { reason: 'input_required' },
    'reject',
    { type: 'reject' },
    '"status":"cancelled"',
    ['pay:done', 'input_required:rejected'],
  ],
]) {
  test(`${name} goes in the shape that the interrupt asked for`, async (t) => {
    const { chat, exchange, next } = await served(t, agUi);
    await exchange('Pay', call('c', 'pay', '{}'), interrupted({ id: 'i', message: 'Sure?', ...interrupt }));
    const { approval } = await chat.asking();
    assert.deepEqual([approval.choices.join(' '), approval.reason], [choices, 'Sure?']);
    chat.decide('i', decision);
    const resumed = await next();
    assert.ok(resumed.body.endsWith(`${entry}}]}`), resumed.body);
    assert.deepEqual(
      resumed.json.messages.map(({ role }) => role),
      ['user', 'assistant'],
    );
    resumed.write(agUi.start() + result('c', 'ok') + say('m', 'Noted.') + finished());
    assert.deepEqual(outline(await chat.finished()), [...cards, 'Noted.']);
    const { json } = await exchange('Thanks');
    assert.deepEqual([json.resume, json.messages[1].toolCalls.length], [undefined, 1]);
  });
}

for (const [name, goOn] of Object.entries({
  'the next message': ({ chat }) => chat.send('No'),
  Regenerate: ({ chat }) => chat.retry(),
  'a message after a reload': ({ reload }) => reload().send('No'),
})) {
  test(`after Stop, ${name} cancels the interrupt that the thread still has`, async (t) => {
    const session = await served(t, agUi);
    await session.exchange('Pay', call('c', 'pay', '{}'), interrupted({ id: 'i', ...onCall() }));
    await session.chat.asking();
    session.chat.stop();
    goOn(session);
    assert.deepEqual((await session.next()).json.resume, [{ interruptId: 'i', status: 'cancelled' }]);
  });
}

test('answers that the server refuses are cancelled with the next message, once', async (t) => {
  const { chat, exchange, next } = await served(t, agUi);
  const refusal = event('RUN_ERROR', { message: 'Bad resume' });
  await exchange('Pay', call('c', 'pay', '{}'), interrupted({ id: 'i', ...onCall() }));
  await chat.asking();
  chat.decide('i', { type: 'approve' });
  (await next()).write(agUi.start() + refusal);
  assert.equal((await chat.finished()).status, 'failed');
  assert.deepEqual((await exchange('And?', refusal)).json.resume, [{ interruptId: 'i', status: 'cancelled' }]);
  await chat.finished();
  assert.equal((await exchange('And?')).json.resume, undefined);
});

test('an interrupt that is answered past its time is cancelled, and shows as expired', async (t) => {
  const { chat, exchange, next } = await served(t, agUi);
  const deadline = Date.now() + 60_000;
  await exchange(
    'Pay',
    call('c', 'pay', '{}'),
    interrupted({ id: 'i', expiresAt: new Date(deadline).toISOString(), ...onCall() }),
  );
  const { expiresAt } = (await chat.asking()).approval;
  const clock = t.mock.method(Date, 'now', () => expiresAt + 1);
  chat.decide('i', { type: 'approve' });
  await until(() => chat.reply().status === 'streaming');
  clock.mock.restore();
  assert.deepEqual((await next()).write(finished()).json.resume, [{ interruptId: 'i', status: 'cancelled' }]);
  assert.deepEqual(outline(await chat.finished()), ['pay:expired']);
});

test("Stop in the middle of a tool's arguments leaves that call out", async (t) => {
  const { chat, exchange } = await served(t, agUi);
  await exchange('Find', say('m', 'Looking.'), agUi.startCall('c', 'find', '{"id":'));
  await until(() => chat.reply().parts[1]?.argsText === '{"id":');
  chat.stop();
  assert.deepEqual((await exchange('No')).json.messages[1], { id: 'm', role: 'assistant', content: 'Looking.' });
});

test('sub-agents show in their cards, and their approvals resume there', async (t) => {
  const { chat, exchange, next } = await served(t, agUi);
  const [one, two] = [{ subagentRunId: 's1' }, { subagentRunId: 's2' }];
  await exchange(
    'Go',
    call('c', 'delegate', '{}'),
    event('SUBAGENT_STARTED', { ...one, name: 'buyer', parentToolCallId: 'c' }),
    event('SUBAGENT_STARTED', { ...two, name: 'reader' }),
    say('a', 'Buying.', one),
    say('b', 'Read.', two),
    event('SUBAGENT_FINISHED', two),
    call('p', 'pay', '{}', one),
    interrupted({ id: 'i', reason: 'tool_call', toolCallId: 'p', ...one }),
  );
  await until(() => chat.reply().status === 'waiting');
  chat.decide('i', { type: 'approve' });
  const again = event('SUBAGENT_STARTED', { ...one, name: 'buyer', parentToolCallId: 'c' });
  (await next()).write(again + result('p', 'paid') + say('d', 'Bought.', one) + result('c', 'ok') + finished());
  const reply = await chat.finished();
  assert.deepEqual(outline(reply), ['delegate:done', 'reader:done']);
  assert.deepEqual(reply.parts.map(outline), [['Buying.', 'pay:done', 'Bought.'], ['Read.']]);
});

test('a snapshot adds what was not streamed, and repeats nothing', async (t) => {
  const { chat, exchange } = await served(t, agUi);
  const toolCalls = [{ id: 'c', type: 'function', function: { name: 'find', arguments: '{}' } }];
  const messages = [
    { id: 'old', role: 'assistant', content: 'Earlier.' },
    { id: 'u', role: 'user', content: 'Go' },
    { id: 'renamed', role: 'assistant', content: 'Looking.', toolCalls },
    { id: 'r', role: 'tool', toolCallId: 'c', content: 'ok' },
    { id: 'm2', role: 'assistant', content: 'Found.' },
  ];
  const snapshot = event('MESSAGES_SNAPSHOT', { messages });
  await exchange('Go', say('m1', 'Looking.'), snapshot, snapshot, finished());
  assert.deepEqual(outline(await chat.finished()), ['Looking.', 'find:done', 'Found.']);
});

for (const [name, frames, status, parts] of [
  ['a cancelled run', [say('m', 'One'), finished({ outcome: { type: 'cancelled' } })], 'stopped', ['One']],
  ['a rate limit', [event('RUN_ERROR', { message: 'Slow down', code: 'rate_limit' })], 'failed', ['rateLimited']],
  ["an echo of the user's words", [say('u', 'Go', { role: 'user' }), say('m', 'One'), finished()], 'done', ['One']],
  ['a call with no arguments', [call('c', 'now', ''), result('c', 'noon'), finished()], 'done', ['now:done']],
  [
    'a list of sources',
    [event('CUSTOM', { name: 'sources', value: [{ url: 'https://a.test' }] }), finished()],
    'done',
    ['https://a.test'],
  ],
  [
    'thinking from before 1.0',
    ['data: {"type":"THINKING_TEXT_MESSAGE_CONTENT","delta":"Hm."}\n\n', finished()],
    'done',
    ['Hm.'],
  ],
]) {
  test(`${name} is read as such`, async (t) => {
    const { chat, exchange } = await served(t, agUi);
    await exchange('Go', ...frames);
    const reply = await chat.finished();
    assert.deepEqual([reply.status, outline(reply)], [status, parts]);
    await exchange('Next');
  });
}
