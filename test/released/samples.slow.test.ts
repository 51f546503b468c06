// The samples of the 0.1.0 manual, run as they were written against today's package.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { test } from 'node:test';
import { text } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import { readManual, samplesIn } from '../docs/pages.ts';
import { file, useSites } from '../host-page/site.ts';
import { memoryStore } from '../storage/memory-store.ts';
import { named, say, sees } from '../support/page.ts';
import { until } from '../support/until.ts';
import { checkOutRelease } from './release.ts';

const { open } = useSites();
const manual = readManual(checkOutRelease());
const samples = samplesIn(manual, ['ts', 'js']);

const sample = (page, words) => samples.find(({ file, code }) => basename(file) === page && code.includes(words)).code;

/** A page that runs `code` as a bundler would build it. */
function run(code, { markup = '<wf-chat endpoint="/api/chat"></wf-chat>', routes = [] } = {}) {
  const stdin = { contents: `import 'wf-chat';\n${code}`, loader: 'ts', resolveDir: '.' };
  const [app] = buildSync({ stdin, bundle: true, format: 'esm', write: false, logLevel: 'error' }).outputFiles;
  const body = `${markup}<script type="module" src="/app.js"></script>`;
  return open(body, { routes: [[/app\.js/, file('text/javascript', app.text)], ...routes] });
}

for (const { file: page, line, code } of samples.filter(({ code }) => /querySelector\('wf-chat'\)/.test(code))) {
  test(`${basename(page)}:${line} runs to its end, and leaves a chat to type in`, async () => {
    const tab = await run(`${code}\nglobalThis.hasRun = true;`, {
      routes: [[/conversations/, file('application/json', 'null')]],
    });
    await tab.waitForFunction(() => globalThis.hasRun);
    await until(() => tab.$('>>> textarea'));
  });
}

test('the page that loads, sends and listens gets its answer', async () => {
  const page = await run(sample('getting-started.md', 'chat.load('));
  await sees(page, 'Hello! Ask me about your order.');
  await sees(page, 'Where is order 88?');
  await named(page, 'button', 'Regenerate').wait();
  await named(page, 'button', 'Helpful').wait();
});

test('the lone Markdown element draws', async () => {
  const page = await run(sample('markdown.md', 'markdown.streaming = true'), { markup: '' });
  await until(() => page.$('>>> strong::-p-text(ready)'));
});

test('the custom transport streams, and its replies get versions', async () => {
  let count = 0;
  const lines = (outgoing) => outgoing.end(`{"kind":"text","text":"Answer ${++count}"}\n{"kind":"end"}\n`);
  const use = `document.querySelector('wf-chat').controller = new ChatController({ transport: linesTransport('/api/lines') });`;
  const code = `import { ChatController } from 'wf-chat/core';\n${sample('custom-transport.md', 'linesTransport')}\n${use}`;
  const page = await run(code, { markup: '<wf-chat></wf-chat>', routes: [[/api\/lines/, lines]] });
  await say(page, 'Hi');
  await named(page, 'button', 'Regenerate').click();
  await sees(page, 'Answer 2');
  await named(page, 'button', 'Previous version').click();
  await sees(page, 'Answer 1');
});

test("the host's store keeps its old rows, and gets no field or column that its page did not name", async () => {
  const FIELDS = ['title', 'updatedAt', 'draftText', 'draftAttachments', 'queue', 'sessionId'];
  const store = memoryStore();
  const oldRow = (role, text, index) => ({
    version: 1,
    position: `${index}`.padStart(31, '0'),
    message: { id: `old${index}`, role, status: 'done', parts: [{ type: 'text', id: `old${index}.0`, text }] },
  });
  const put = [oldRow('user', 'Old question', 1), oldRow('assistant', 'Old answer', 2)];
  await store.write('user-4711', 'c', { fields: { title: 'Old', updatedAt: 1 }, put, isLatest: true });
  const answer = async (outgoing) => {
    const result = await store[basename(outgoing.req.url)](...JSON.parse(await text(outgoing.req)));
    file('application/json', JSON.stringify(result ?? null))(outgoing);
  };
  const page = await run(sample('storage.md', 'ConversationStore'), { routes: [[/api\/conversations/, answer]] });
  await sees(page, 'Old answer');
  await named(page, 'button', 'Regenerate').click();
  await named(page, 'button', 'Previous version').click();
  await until(() => JSON.stringify(store.writes.at(-1)).includes('"headId":"old2"'));
  await page.reload();
  await sees(page, 'Old answer');
  await sees(page, '1 / 2');
  for (const { fields = {}, put } of store.writes) {
    assert.deepEqual(
      Object.keys(fields).filter((name) => !FIELDS.includes(name)),
      [],
    );
    for (const row of put) assert.deepEqual(Object.keys(row), ['version', 'position', 'message']);
  }
});
