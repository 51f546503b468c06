import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { until } from '../support/until.ts';
import { serve } from './client.ts';

const delta = (delta, finish_reason?) => ({ choices: [{ index: 0, delta, finish_reason }] });
const toolCall = (index, id, name, args) => delta({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
const frames = (chunks) => chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
const streams =
  (...chunks) =>
  (response) =>
    response.end(`${frames(chunks)}data: [DONE]\n\n`);
const hangs = (response) => response.write(frames([delta({ content: 'Half' })]));
const fails = (status, error) => (response) => response.writeHead(status).end(JSON.stringify({ error }));
const usage = { prompt_tokens: 100, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 40 } };
const answers = streams(delta({ content: 'Done.' }, 'stop'), { choices: [], usage });

/** A reference server whose provider is a stand-in that gives these replies in turn. */
async function serveWith(t, ...replies) {
  const requests = [];
  const provider = createServer(async (request, response) => {
    requests.push({ ...(await json(request)), url: request.url, key: request.headers.authorization, response });
    replies.shift()(response);
  });
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  t.after(() => provider.close().closeAllConnections());
  const baseURL = `http://127.0.0.1:${provider.address().port}/v1`;
  return { ...(await serve(t, { model: { baseURL, apiKey: 'sk-secret', name: 'stand-in' } })), requests };
}

test('a real model’s reasoning, tool calls and usage go through the loop', async (t) => {
  const calls = streams(
    delta({ reasoning_content: 'Look first.' }),
    toolCall(0, 'a', 'read_file', '{"path":'),
    toolCall(0, undefined, undefined, '"README.md"}'),
    toolCall(1, 'b', 'search', '{"query'),
    toolCall(2, 'c', 'shell', '{}'),
    { ...delta({}, 'tool_calls'), usage },
  );
  const server = await serveWith(t, calls, answers);
  const run = await server.run('What is this?');
  const [first, second] = server.requests;
  assert.deepEqual([first.url, first.key, first.model], ['/v1/chat/completions', 'Bearer sk-secret', 'stand-in']);
  assert.ok(first.tools.some((tool) => tool.function.parameters.required?.includes('query')));
  const [, , assistant, read, broken, unknown] = second.messages;
  assert.equal(assistant.reasoning_content, 'Look first.');
  assert.deepEqual(read, { role: 'tool', tool_call_id: 'a', content: server.file('README.md') });
  assert.match(broken.content, /^Error: Bad arguments for search/);
  assert.match(unknown.content, /no tool shell/);
  assert.deepEqual(run.frames.at(-1), {
    type: 'done',
    content: 'Done.',
    reasoning: 'Look first.',
    usage: { prompt_tokens: 200, completion_tokens: 20, total_tokens: 220 },
  });
});

test('the channel passes on images and the mode, and reports the provider’s figures', async (t) => {
  const server = await serveWith(t, answers);
  const client = await server.connect();
  client.send('set_mode', { mode: 'precise' });
  client.send('switch_model', { model: 'larger' });
  client.send('chat', { content: 'Look', images: [{ data: 'AAAA', media_type: 'image/png' }] });
  const { tokensUsed, cacheHitRate } = await client.next('turn_info');
  const [{ model, messages }] = server.requests;
  assert.deepEqual([model, tokensUsed, cacheHitRate], ['larger', 110, 40]);
  assert.match(messages[0].content, /Be exact/);
  assert.equal(messages[1].content[1].image_url.url, 'data:image/png;base64,AAAA');
});

test('the provider’s failures get the protocol’s codes, and never show the key', async (t) => {
  const cases = [
    ['auth_failed', fails(401, { message: 'Wrong key sk-secret' })],
    ['rate_limited', fails(429, { message: 'Slow down' })],
    ['context_length', fails(400, { code: 'context_length_exceeded', message: 'Too long' })],
    ['invalid_request', fails(404, { message: 'No such model' })],
    ['timeout', fails(504, { message: 'Late' })],
    ['provider_error', fails(500, { message: 'Broken' })],
    ['provider_error', streams(delta({ content: 'Cut o' }))],
    ['provider_error', (response) => response.destroy()],
  ];
  const server = await serveWith(t, ...cases.map(([, reply]) => reply));
  for (const [code] of cases) {
    const run = await server.run('Hello');
    assert.equal(run.all('error')[0].code, code);
    assert.doesNotMatch(JSON.stringify(run.frames), /sk-secret/);
  }
});

test('the key is masked, and a new one is used at once', async (t) => {
  const server = await serveWith(t, answers);
  assert.doesNotMatch(JSON.stringify(await server.get('/config')), /secret/);
  await server.configure({ 'provider.apiKey': 'sk-new' });
  await server.run('Hello');
  assert.equal(server.requests[0].key, 'Bearer sk-new');
});

test('a wf client that leaves ends the call to the model, and its approval', async (t) => {
  const writes = streams(toolCall(0, 'a', 'write_file', '{"path":"a.md","content":""}'), delta({}, 'tool_calls'));
  const server = await serveWith(t, hangs, writes);
  async function leaveAt(type) {
    const leaving = new AbortController();
    const frame = await (await server.startRun('Hello', { signal: leaving.signal })).next(type);
    leaving.abort();
    return frame;
  }
  await leaveAt('token');
  await until(() => server.requests[0].response.closed);
  const { id } = await leaveAt('approval_request');
  // An edit that does not fit is refused without using the approval up, so it shows whether it is still open.
  await until(async () => (await server.post('/approve', { id, decision: 'modified', modifiedArgs: {} })).ok === false);
  assert.deepEqual([server.file('a.md'), server.requests.length], [undefined, 2]);
});

test('after a Stop the history has the half reply, and a result for every call', async (t) => {
  const write = (index) => toolCall(index, `w${index}`, 'write_file', '{"path":"a.md","content":""}');
  const server = await serveWith(t, hangs, streams(write(0), write(1), delta({}, 'tool_calls')), answers);
  const client = await server.connect();
  for (const type of ['text', 'permission']) {
    client.send('chat', { content: 'Go' });
    await client.next(type);
    client.send('stop');
    await client.next('interrupt');
  }
  await client.chat('Again');
  const history = server.requests[2].messages.slice(1).map((message) => message.tool_call_id ?? message.content);
  assert.deepEqual(history, ['Go', 'Half', 'Go', '', 'w0', 'w1', 'Again']);
});
