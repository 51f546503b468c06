// Against the `ai` package itself: `streamText` on a test model, behind a loopback server.
import { convertToModelMessages, simulateReadableStream, stepCountIs, streamText, tool, validateUIMessages } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { z } from 'zod';
import { aiSdkTransport } from '../../../src/headless.ts';
import { watched } from '../../support/headless.ts';
import { listen } from '../../support/server.ts';
import { until } from '../../support/until.ts';
import { outline } from '../support/http-agent.ts';

const words = (type, delta, providerMetadata) => [
  { type: `${type}-start`, id: '0' },
  { type: `${type}-delta`, id: '0', delta },
  { type: `${type}-end`, id: '0', providerMetadata },
];

const call = (toolName, input, providerMetadata) => [
  { type: 'tool-input-start', id: toolName, toolName },
  { type: 'tool-input-delta', id: toolName, delta: input },
  { type: 'tool-input-end', id: toolName },
  { type: 'tool-call', toolCallId: toolName, toolName, input, providerMetadata },
];

const step = (...chunks) =>
  simulateReadableStream({
    initialDelayInMs: null,
    chunkDelayInMs: null,
    chunks: [
      ...chunks.flat(),
      {
        type: 'finish',
        finishReason: { unified: chunks.flat().some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop' },
        usage: { inputTokens: { total: 10 }, outputTokens: { total: 2 } },
      },
    ],
  });

/** Each of `steps` is the model's answer to one call. */
async function agent(t, ...steps) {
  const paid = [];
  const model = new MockLanguageModelV3({ doStream: async () => ({ stream: steps.shift() }) });
  const tools = {
    find: tool({ inputSchema: z.object({ id: z.number() }), execute: async ({ id }) => ({ id, status: 'sent' }) }),
    pay: tool({
      inputSchema: z.object({ sum: z.number() }),
      needsApproval: true,
      execute: async (args) => paid.push(args),
    }),
    break: tool({ inputSchema: z.object({}), execute: () => Promise.reject(new Error('Broken')) }),
  };
  const server = createServer(async (request, response) => {
    try {
      const originalMessages = await validateUIMessages({ messages: (await json(request)).messages, tools });
      streamText({
        model,
        tools,
        messages: await convertToModelMessages(originalMessages),
        stopWhen: stepCountIs(5),
        experimental_toolApprovalSecret: 'test',
        onError() {},
      }).pipeUIMessageStreamToResponse(response, {
        originalMessages,
        sendSources: true,
        onError: (error) => error.message ?? error,
        messageMetadata: ({ part }) => (part.type === 'finish' ? { usage: part.totalUsage } : undefined),
      });
    } catch (error) {
      response.writeHead(400).end(error.message);
    }
  });
  t.after(() => server.close().closeAllConnections());
  const chat = watched(aiSdkTransport({ endpoint: await listen(server) }));
  const ask = (...message) => (chat.send(...message), chat.finished());
  return { chat, ask, paid, prompt: () => JSON.parse(JSON.stringify(model.doStreamCalls.at(-1).prompt)) };
}

test('the model gets the same history from us as from the SDK within a run, signatures included', async (t) => {
  const { ask, prompt } = await agent(
    t,
    step(
      words('reasoning', 'Hm.', { acme: { signature: 's1' } }),
      words('text', 'Looking.'),
      call('find', '{"id":7}', { acme: { item: 'i1' } }),
    ),
    step(call('break', '{}')),
    step(
      { type: 'source', sourceType: 'url', id: 's', url: 'https://example.test/7', title: 'Order' },
      words('text', 'Sent.'),
    ),
    step(words('text', 'Welcome.')),
  );
  const reply = await ask('Where is 7?');
  assert.deepEqual(outline(reply), ['Hm.', 'Looking.', 'find:done', 'break:failed', 'https://example.test/7', 'Sent.']);
  assert.deepEqual(
    [reply.parts[2].output, reply.usage],
    [
      { id: 7, status: 'sent' },
      { input: 30, output: 6 },
    ],
  );
  const own = prompt();
  assert.deepEqual(outline(await ask('Thanks')), ['Welcome.']);
  assert.deepEqual(prompt().slice(0, -2), own);
  assert.match(JSON.stringify(own), /"signature":"s1".*"item":"i1"/);
});

for (const [decision, state, payments] of [
  [{ type: 'approve' }, 'done', [{ sum: 5 }]],
  [{ type: 'reject', note: 'Too much' }, 'rejected', []],
]) {
  test(`a signed approval completes on ${decision.type}, and the chat goes on`, async (t) => {
    const { chat, ask, paid, prompt } = await agent(
      t,
      step(call('find', '{"id":7}'), call('pay', '{"sum":5}'), words('text', 'May I?')),
      step(words('text', 'Noted.')),
      step(words('text', 'Bye.')),
    );
    chat.send('Pay');
    const { approval } = await chat.asking();
    assert.deepEqual([approval.choices, paid], [['approve', 'reject', 'note'], []]);
    await chat.decide(approval.id, decision);
    const reply = await chat.finished();
    assert.deepEqual(outline(reply), ['find:done', `pay:${state}`, 'May I?', 'Noted.']);
    assert.deepEqual(reply.usage, { input: 20, output: 4 });
    assert.equal(JSON.stringify(prompt()).includes('Too much'), !!decision.note);
    assert.deepEqual([outline(await ask('Thanks')), paid], [['Bye.'], payments]);
  });
}

test('Stop at an approval leaves a history that the SDK takes, and runs nothing', async (t) => {
  const { chat, ask, paid } = await agent(t, step(call('pay', '{"sum":5}')), step(words('text', 'Fine.')));
  chat.send('Pay');
  await until(() => chat.reply().status === 'waiting');
  chat.stop();
  assert.deepEqual([outline(await ask('No')), paid], [['Fine.'], []]);
});

test("Stop in the middle of a tool's arguments leaves a history that the SDK takes", async (t) => {
  const chunks = [...words('reasoning', 'Hm.'), ...call('find', '{"id":').slice(0, 2)];
  const endless = new ReadableStream({ start: (stream) => chunks.forEach((chunk) => stream.enqueue(chunk)) });
  const { chat, ask, prompt } = await agent(t, endless, step(words('text', 'Fine.')));
  chat.send('Find');
  await until(() => chat.reply().parts[1]?.argsText === '{"id":');
  chat.stop();
  assert.deepEqual(outline(await ask('No')), ['Fine.']);
  assert.deepEqual(
    prompt().map(({ role }) => role),
    ['user', 'user'],
  );
});

test('arguments that fail their schema fail the call, and the history is still taken', async (t) => {
  const { ask } = await agent(
    t,
    step(call('find', '{"id":"x"}')),
    step(words('text', 'Oops.')),
    step(words('text', 'OK')),
  );
  assert.deepEqual(outline(await ask('Find')), ['find:failed', 'Oops.']);
  assert.deepEqual(outline(await ask('Again')), ['OK']);
});

test("images and text files reach the model, and the model's files come back", async (t) => {
  const { ask, prompt } = await agent(t, step({ type: 'file', mediaType: 'image/png', data: 'BBBB' }));
  const reply = await ask('Look', [
    { type: 'attachment', name: 'a.png', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' },
    { type: 'attachment', name: 'a.txt', mediaType: 'text/plain', text: 'one' },
  ]);
  assert.deepEqual(prompt()[0].content, [
    { type: 'file', mediaType: 'image/png', filename: 'a.png', data: 'AAAA' },
    { type: 'text', text: 'a.txt:\n```\none\n```\n\nLook' },
  ]);
  assert.deepEqual(outline(reply), ['data:image/png;base64,BBBB']);
});

test("the model's error fails the reply with the fitting code", async (t) => {
  const { ask } = await agent(t, step({ type: 'error', error: new Error('Over the context window') }));
  assert.deepEqual(outline(await ask('Hi')), ['contextLength']);
});
