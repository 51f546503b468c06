import assert from 'node:assert/strict';
import { test } from 'node:test';
import { textOf } from '../../../src/headless.ts';
import { frame } from '../../support/exchanges.ts';
import { sleep, until } from '../../support/until.ts';
import { asked, errorOf, typesOf } from './setup.ts';

test('a request is a JSON POST of the messages, with the extra fields and fresh headers', async (t) => {
  const { request } = await asked(t, {
    body: async () => ({ shop: 7, messages: 'lost' }),
    headers: () => ({ authorization: 'k' }),
  });
  assert.equal(request.method, 'POST');
  assert.equal(request.headers.accept, 'text/event-stream');
  assert.equal(request.headers['content-type'], 'application/json');
  assert.equal(request.headers.authorization, 'k');
  assert.deepEqual(request.json, { shop: 7, messages: [{ role: 'user', content: 'Hi' }] });
});

test('text is exact when bytes come one at a time and a surrogate pair spans two events', async (t) => {
  const { chat, request } = await asked(t);
  const stream =
    ['茶🍵ü', '\ud83c', '\udf75'].map((text) => frame('wf:token', { text })).join('') + frame('wf:done', {});
  for (const byte of Buffer.from(stream)) {
    request.write([byte]);
    await sleep(0);
  }
  assert.equal(textOf((await chat.finished()).parts), '茶🍵ü🍵');
});

const PLAIN = 'event: wf:token\ndata: {"text":"One"}\n\nevent: wf:done\ndata: {}\n\n';
for (const [name, stream] of Object.entries({
  CRLF: PLAIN.replaceAll('\n', '\r\n'),
  CR: PLAIN.replaceAll('\n', '\r'),
  'a BOM': `\ufeff${PLAIN}`,
  comments: `: hello\n\n${PLAIN.replaceAll('data', ': wait\ndata')}`,
  'no space after the colon': PLAIN.replaceAll(': ', ':'),
  'data on several lines': PLAIN.replace('"One"', '\ndata: "One"'),
})) {
  for (const size of [1, 1000]) {
    test(`a stream with ${name}, in chunks of ${size}, ends at its end event with the connection open`, async (t) => {
      const { chat, request } = await asked(t);
      const bytes = Buffer.from(stream);
      for (let at = 0; at < bytes.length; at += size) await sleep(0, request.write(bytes.subarray(at, at + size)));
      const reply = await chat.finished();
      assert.deepEqual([reply.status, typesOf(reply), textOf(reply.parts)], ['done', ['text'], 'One']);
      await until(() => request.closed);
    });
  }
}

for (const ending of ['end', 'cut']) {
  test(`a stream that has no end event (${ending}) keeps its text, and Retry replaces it`, async (t) => {
    const { chat, request, server } = await asked(t);
    request.event('wf:token', { text: 'Half' });
    await until(() => chat.reply().parts.length);
    request[ending]();
    const reply = await chat.finished();
    assert.deepEqual([textOf(reply.parts), errorOf(reply).code, server.requests.length], ['Half', 'cutOff', 1]);
    chat.retry();
    const again = await server.next();
    assert.deepEqual(again.json, request.json);
    again.answer('Whole');
    await chat.finished();
    assert.deepEqual(
      chat.getSnapshot().messages.map(({ parts }) => textOf(parts)),
      ['Hi', 'Whole'],
    );
  });
}

test('[DONE] ends the run well', async (t) => {
  const { chat, request } = await asked(t);
  request.event('wf:token', { text: 'One' }).write('data: [DONE]\n\n');
  assert.equal((await chat.finished()).status, 'done');
});

test('the content of done is used only when no token came', async (t) => {
  const { chat, request } = await asked(t);
  request.event('wf:done', { content: 'All at once' });
  assert.equal(textOf((await chat.finished()).parts), 'All at once');
});

test('unreadable events are skipped with one notice, and do not split the text', async (t) => {
  const { chat, request } = await asked(t);
  request.event('wf:token', { text: 'a' }).write('event: wf:token\ndata: {"text\n\n').event('wf:token', { text: 5 });
  request.event('wf:tool_call', null).event('wf:token', { text: 'b' }).event('wf:done');
  const reply = await chat.finished();
  assert.deepEqual([reply.status, textOf(reply.parts), typesOf(reply)], ['done', 'ab', ['text', 'notice']]);
});

test('custom and unknown events reach the host untouched', async (t) => {
  const { chat, request } = await asked(t);
  request
    .event('x:map', { pin: [1] })
    .write('event: x:note\ndata: plain\n\n')
    .event('wf:future', { a: 1 })
    .event('wf:done');
  assert.deepEqual(typesOf(await chat.finished()), []);
  assert.deepEqual(chat.heard('event'), [
    { name: 'x:map', data: { pin: [1] } },
    { name: 'x:note', data: 'plain' },
    { name: 'wf:future', data: { a: 1 } },
    { name: 'wf:done', data: {} },
  ]);
});

for (const [name, answer, code, words] of [
  ['a login page', (r) => r.reply(200, '<html>', { 'content-type': 'text/html' }), 'setup', /HTML page.*login/],
  ['a 404', (r) => r.reply(404, '<html>', { 'content-type': 'text/html' }), 'setup', /404.*Check the URL/],
  ['plain JSON', (r) => r.reply(200, { reply: 'x' }), 'setup', /application\/json.*text\/event-stream/],
  ['OpenAI chunks', (r) => r.event('', { choices: [] }), 'setup', /protocol="openai"/],
  ['AG-UI events', (r) => r.event('', { type: 'RUN_STARTED' }), 'setup', /protocol="ag-ui"/],
  ['AI SDK events', (r) => r.event('', { type: 'start' }), 'setup', /protocol="ai-sdk"/],
  ['events of no known protocol', (r) => r.event('delta', {}).end(), 'setup', /"delta" events/],
  ['a 500 with a reason', (r) => r.reply(500, { error: 'Disk full' }), 'server', /^Disk full.*500/],
  ['a 403 in plain text', (r) => r.reply(403, 'Not you'), 'unauthorized', /^Not you/],
  ['a 413', (r) => r.reply(413), 'tooLarge', /413/],
  ['a dropped connection', (r) => r.cut(), 'network', /server running/],
  ['an event past 16 MB', (r) => r.event('wf:token', { text: 'x'.repeat(16_000_001) }), 'tooLarge', /16 MB/],
]) {
  test(`${name} gives an error that names the cause, and the message is kept`, async (t) => {
    const { chat, request, server } = await asked(t);
    answer(request);
    const error = errorOf(await chat.finished());
    assert.equal(error.code, code);
    assert.match(error.message, words);
    assert.equal(textOf(chat.getSnapshot().messages[0].parts), 'Hi');
    assert.deepEqual([server.requests.length, chat.heard('error').length, chat.heard('done').length], [1, 1, 1]);
  });
}

test('a 429 says when to try again', async (t) => {
  const { chat, request } = await asked(t);
  const before = Date.now();
  request.reply(429, { error: 'Slow down' }, { 'retry-after': '90' });
  const { code, retryAt } = errorOf(await chat.finished());
  assert.equal(code, 'rateLimited');
  assert.ok(retryAt >= before + 90_000 && retryAt <= Date.now() + 90_000);
});

test('a 401 is tried once more, with fresh headers', async (t) => {
  let token = 0;
  const { chat, request, server } = await asked(t, { headers: async () => ({ authorization: `t${++token}` }) });
  request.reply(401);
  (await server.next()).reply(401);
  assert.equal(errorOf(await chat.finished()).code, 'unauthorized');
  assert.deepEqual(
    server.requests.map(({ headers }) => headers.authorization),
    ['t1', 't2'],
  );
});

for (const [wire, code] of Object.entries({
  auth_failed: 'notConfigured',
  rate_limited: 'rateLimited',
  context_length: 'contextLength',
  timeout: 'timeout',
  provider_error: 'server',
  invalid_request: 'refused',
  unsupported: 'refused',
  constructor: 'server',
})) {
  test(`the error ${wire} is ${code}, and outlives done`, async (t) => {
    const { chat, request } = await asked(t);
    request.event('wf:error', { code: wire, message: 'Why' }).event('wf:done', { content: '' });
    const reply = await chat.finished();
    assert.deepEqual([reply.status, errorOf(reply).code, errorOf(reply).message], ['failed', code, 'Why']);
  });
}

for (const data of ['"Bare"', 'Bare', '{"message":"Bare"}']) {
  test(`an error sent as ${data} shows its words`, async (t) => {
    const { chat, request } = await asked(t);
    request.write(`event: wf:error\ndata: ${data}\n\n`).end();
    const reply = await chat.finished();
    assert.deepEqual([typesOf(reply), errorOf(reply).message], [['error'], 'Bare']);
  });
}

test('the error aborted shows nothing', async (t) => {
  const { chat, request } = await asked(t);
  request.event('wf:error', { code: 'aborted', message: 'x' }).end();
  const reply = await chat.finished();
  assert.deepEqual([reply.status, reply.parts], ['stopped', []]);
});
