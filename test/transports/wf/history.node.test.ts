import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { asked, connected, errorOf } from './setup.ts';

const recorded = (file) => readFileSync(`test/runs/wf/${file}`, 'utf8');
const SECOND_TURN = JSON.parse(recorded('second-turn.json')).request.messages;

async function secondRequest(t, options) {
  const { chat, server } = await connected(t, options);
  chat.send(SECOND_TURN[0].content);
  (await server.next()).write(recorded('text-around-tool.sse'));
  await chat.finished();
  chat.send(SECOND_TURN.at(-1).content);
  return (await server.next()).json.messages;
}

test('with tool history, the second request is the one that the real server took', async (t) => {
  assert.deepEqual(await secondRequest(t, { toolHistory: true }), SECOND_TURN);
});

test('by default a reply goes back as its text and reasoning', async (t) => {
  const content = 'Let me check the tide.\n\nYes, leave around 14:00.';
  assert.deepEqual((await secondRequest(t))[1], { role: 'assistant', content, reasoning_content: '3.4 m is plenty.' });
  assert.deepEqual((await secondRequest(t, { omitReasoning: true }))[1], { role: 'assistant', content });
});

test('loaded messages go back as they came, and so does their JSON', async (t) => {
  const { chat, server } = await connected(t, { toolHistory: true });
  const history = [{ role: 'system', content: 'Be brief.' }, ...SECOND_TURN];
  chat.load(history.slice(0, -1));
  const { messages } = chat.getSnapshot();
  chat.load(JSON.parse(JSON.stringify(messages)));
  assert.equal(JSON.stringify(chat.getSnapshot().messages), JSON.stringify(messages));
  chat.send(history.at(-1).content);
  assert.deepEqual((await server.next()).json.messages, history);
});

const image = (letter) => ({
  type: 'attachment',
  name: 'a.png',
  mediaType: 'image/png',
  url: `data:,${letter.repeat(1000)}`,
});

test('images go as content parts, and text files as fenced text', async (t) => {
  const { chat, server } = await connected(t);
  chat.send('See', [{ type: 'attachment', name: 'a.md', mediaType: 'text/markdown', text: '```' }, image('a')]);
  assert.deepEqual((await server.next()).json.messages[0].content, [
    { type: 'text', text: 'a.md:\n````\n```\n````\n\nSee' },
    { type: 'image_url', image_url: { url: image('a').url } },
  ]);
});

test('past the size limit the oldest images are left out, with a notice', async (t) => {
  const { chat, server } = await connected(t, { maxRequestBytes: 2800 });
  let request;
  for (const letter of 'abc') {
    chat.send('', [image(letter)]);
    (request = await server.next()).answer('Seen');
    await chat.finished();
  }
  assert.deepEqual(
    [...'abc'].map((letter) => request.body.includes(image(letter).url)),
    [false, true, true],
  );
  assert.equal(chat.reply().parts[0].code, 'imagesDropped');
});

test('a request that cannot be made to fit is refused, naming the limit', async (t) => {
  const { chat, server } = await connected(t);
  chat.send('茶'.repeat(2_700_000));
  assert.match(errorOf(await chat.finished()).message, /8 MB/);
  assert.equal(server.requests.length, 0);
});

test("the trace id goes to the page's own origin only", async (t) => {
  const { chat, server, request } = await asked(t);
  assert.equal(request.headers['x-trace-id'], undefined);
  t.after(() => delete globalThis.location);
  for (const [page, sent] of [
    ['http://other.test/', false],
    [server.url, true],
  ]) {
    chat.stop();
    globalThis.location = new URL(page);
    chat.send('Again');
    assert.equal((await server.next()).headers['x-trace-id'], sent ? chat.reply().id : undefined);
  }
});
