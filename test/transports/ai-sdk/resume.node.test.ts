// Resuming the `ai` package's own stream, kept as its `consumeSseStream` hands it over.
import { simulateReadableStream, streamText } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { aiSdkTransport } from '../../../src/headless.ts';
import { watched } from '../../support/headless.ts';
import { startServer } from '../../support/server.ts';
import { outline } from '../support/http-agent.ts';

const CHUNKS = [
  { type: 'text-start', id: 'a' },
  { type: 'text-start', id: 'b' },
  { type: 'text-delta', id: 'a', delta: 'Tea ' },
  { type: 'text-delta', id: 'b', delta: 'Coffee ' },
  { type: 'text-delta', id: 'a', delta: '茶🍵' },
  { type: 'text-end', id: 'a' },
  { type: 'text-delta', id: 'b', delta: 'too' },
  { type: 'text-end', id: 'b' },
  { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } },
];

function keptStream() {
  const model = new MockLanguageModelV3({ doStream: { stream: simulateReadableStream({ chunks: CHUNKS }) } });
  return new Promise((resolve) => {
    streamText({ model, prompt: 'Go' }).toUIMessageStreamResponse({
      generateMessageId: () => 'm1',
      consumeSseStream: ({ stream }) => resolve(text(stream)),
    });
  });
}

test("the SDK's stream gives the same reply wherever it breaks", async (t) => {
  const bytes = Buffer.from(await keptStream());
  const server = await startServer();
  t.after(server.close);
  const STRIDE = 13;
  for (let at = 1; at < bytes.indexOf('"finish"'); at += STRIDE) {
    const chat = watched(aiSdkTransport({ endpoint: `${server.url}/chat`, resume: true }));
    chat.send('Go');
    (await server.next('/chat')).write(bytes.subarray(0, at)).cut();
    (await server.next('/stream')).write(bytes).end();
    const reply = await chat.finished();
    assert.deepEqual([reply.status, reply.serverId, outline(reply)], ['done', 'm1', ['Tea 茶🍵', 'Coffee too']]);
  }
});
