import assert from 'node:assert/strict';
import { test } from 'node:test';
import OpenAI from 'openai';
import { textOf } from '../../../src/headless.ts';
import { frame } from '../../support/exchanges.ts';
import { until } from '../../support/until.ts';
import { chunk, DONE, openAi } from '../support/dialects.ts';
import { outline, served } from '../support/http-agent.ts';

const { call, end, startCall, text } = openAi;

const piece = (index, args, id, name) =>
  chunk({ tool_calls: [{ index, id, type: id && 'function', function: { name, arguments: args } }] });

test('the official client reads the same bytes to the same result, over three turns', async (t) => {
  const { chat, server, exchange } = await served(t, openAi, { body: { model: 'test' } });
  const client = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: 'none', maxRetries: 0 });
  const usage = chunk({}, null, { choices: [], usage: { prompt_tokens: 9, completion_tokens: 4, total_tokens: 13 } });
  const history = [];
  for (const frames of [
    [text('茶'), text('🍵'), chunk({}, 'stop')],
    [
      text('Both.'),
      piece(0, '', 'c1', 'find'),
      piece(1, '{"b"', 'c2', 'pay'),
      piece(0, '{"a":9007199254740993}'),
      piece(1, ':2}'),
      chunk({}, 'tool_calls'),
    ],
    [chunk({ refusal: 'I cannot' }), chunk({ refusal: ' do that.' }), chunk({}, 'stop')],
  ]) {
    const { json } = await exchange('Go', ...frames, usage, DONE);
    history.push({ role: 'user', content: 'Go' });
    assert.deepEqual(json, { model: 'test', stream: true, stream_options: { include_usage: true }, messages: history });
    const reply = await chat.finished();

    const reading = client.chat.completions.stream(json).finalChatCompletion();
    (await server.next('/completions')).write(openAi.start() + frames.join('') + usage + DONE).end();
    const official = await reading;
    const { content, refusal, tool_calls } = official.choices[0].message;
    const calls = reply.parts.filter(({ type }) => type === 'tool');
    assert.equal(textOf(reply.parts), content || refusal);
    assert.deepEqual(
      calls.map(({ callId, name, argsText }) => [callId, name, argsText]),
      (tool_calls ?? []).map(({ id, function: fn }) => [id, fn.name, fn.arguments]),
    );
    assert.deepEqual(reply.usage, { input: official.usage.prompt_tokens, output: official.usage.completion_tokens });
    history.push(
      { role: 'assistant', content: content || refusal, ...(tool_calls && { tool_calls }) },
      ...calls.map(({ callId, name }) => ({
        role: 'tool',
        tool_call_id: callId,
        name,
        content: 'No result came for this call.',
      })),
    );
  }
});

test("Stop in the middle of a tool's arguments leaves that call out", async (t) => {
  const { chat, exchange } = await served(t, openAi);
  await exchange('Find', startCall('c', 'find', '{"id":'));
  await until(() => chat.reply().parts[0]?.argsText === '{"id":');
  chat.stop();
  assert.deepEqual(
    (await exchange('No')).json.messages.map(({ role }) => role),
    ['user', 'user'],
  );
});

for (const [field, sentBack] of [
  ['reasoning_content', 'Hm.'],
  ['reasoning', undefined],
]) {
  test(`${field} shows, and is ${sentBack ? '' : 'not '}sent back`, async (t) => {
    const { chat, exchange } = await served(t, openAi);
    await exchange('Go', chunk({ [field]: 'Hm.' }), text('One'), end());
    assert.deepEqual(
      (await chat.finished()).parts.map(({ type }) => type),
      ['reasoning', 'text'],
    );
    assert.equal((await exchange('Next')).json.messages[1].reasoning_content, sentBack);
  });
}

test('a full context is known from the words of a 400', async (t) => {
  const { chat, next } = await served(t, openAi);
  chat.send('Go');
  (await next()).reply(400, { error: { message: "This model's maximum context length is 8192 tokens." } });
  assert.deepEqual(outline(await chat.finished()), ['contextLength']);
});

const cited = { citations: ['https://a.test'] };
const annotations = [{ type: 'url_citation', url_citation: { url: 'https://a.test', title: 'A' } }];

for (const [name, frames, parts] of [
  ['a finish with no [DONE]', [text('One'), chunk({}, 'stop')], ['One']],
  ['a content filter', [text('One'), chunk({}, 'content_filter'), DONE], ['One', 'filtered']],
  [
    'arguments cut by the length limit',
    [startCall('c', 'find', '{"a'), chunk({}, 'length'), DONE],
    ['find:skipped', 'lengthLimit'],
  ],
  [
    'calls that all have the index 0',
    [startCall('c1', 'a', '{}'), call('c2', 'b', ''), DONE],
    ['a:unfinished', 'b:unfinished'],
  ],
  ['a call with no id or index', [piece(undefined, '{}', undefined, 'a'), end()], ['a:unfinished']],
  ['an annotation', [text('One'), chunk({ annotations }), end()], ['One', 'https://a.test']],
  [
    'citations on every chunk',
    [chunk({ content: 'O' }, null, cited), chunk({ content: 'ne' }, 'stop', cited), DONE],
    ['One', 'https://a.test'],
  ],
  ['a second choice', [text('One'), frame('', { choices: [{ index: 1, delta: { content: 'Two' } }] }), end()], ['One']],
  [
    'an error in mid-stream',
    [text('One'), frame('', { error: { code: 429, message: 'Busy' } })],
    ['One', 'rateLimited'],
  ],
]) {
  test(`${name} is read as such`, async (t) => {
    const { chat, exchange } = await served(t, openAi);
    await exchange('Go', ...frames);
    assert.deepEqual(outline(await chat.finished()), parts);
    await exchange('Next');
  });
}
