// Databases that the real 0.1.0 writes, opened by today's built files.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { file, SCRIPT, useSites } from '../host-page/site.ts';
import { dump } from '../storage/database.ts';
import { until } from '../support/until.ts';
import { checkOutRelease } from './release.ts';

const { open } = useSites();

const [oldScript] = buildSync({
  entryPoints: [`${checkOutRelease()}/src/index.ts`],
  tsconfig: 'tsconfig.json',
  bundle: true,
  ignoreAnnotations: true,
  format: 'esm',
  write: false,
}).outputFiles;

const CHAT = '<wf-chat endpoint="/api/chat" storage-key="ada"></wf-chat>';
const routes = [
  [/old\.js/, file('text/javascript', oldScript.text)],
  [/new\.html/, file('text/html', `<!doctype html>${SCRIPT}${CHAT}`)],
];

const openOld = () => open(`<script type="module" src="/old.js"></script>${CHAT}`, { routes });

async function openNew(old) {
  const page = await old.browserContext().newPage();
  await page.goto(`${old.site.url}/new.html`);
  await until(async () => (await stateOf(page)).isLoading === false, 'the read');
  return page;
}

const stateOf = (page) => page.$eval('wf-chat', (chat) => JSON.parse(JSON.stringify(chat.controller.getSnapshot())));
const questionsIn = (messages) => messages.filter(({ role }) => role === 'user').map(({ parts }) => parts.at(-1).text);

/** Does something in a page, and waits until its reply is whole and saved. */
async function complete(page, action, ...values) {
  await page.bringToFront();
  await page.$eval('wf-chat', action, ...values);
  const { id } = await until(async () => {
    const { live, messages } = await stateOf(page);
    return !live && messages.at(-1);
  }, 'the reply');
  const isSaved = ([, json]) => JSON.parse(json).message.id === id && JSON.parse(json).message.status === 'done';
  await until(async () => (await dump(page)).stores.messages.some(isSaved), 'the save');
}

const send = (page, text) => complete(page, (chat, text) => chat.send(text), text);
const regenerate = (page) => complete(page, (chat) => chat.controller.retry());

test('every conversation opens whole, and reading changes no row, so there is nothing to interrupt', async () => {
  const old = await openOld();
  const history = Array.from({ length: 300 }, (_, i) => ({ role: i % 2 ? 'assistant' : 'user', content: `m${i}` }));
  await old.$eval('wf-chat', (chat, history) => chat.load(history), history);
  await send(old, 'list the files');
  const long = await stateOf(old);
  await old.$eval('wf-chat', (chat) => chat.clear());
  await send(old, 'hello');
  await old.$eval('wf-chat', (chat) => chat.controller.setDraft({ text: 'unsent' }));
  await until(async () => JSON.stringify(await dump(old)).includes('unsent'));
  const [short, before] = [await stateOf(old), await dump(old)];

  const page = await openNew(old);
  const opened = await stateOf(page);
  assert.deepEqual([opened.id, opened.messages, opened.draft.text], [short.id, short.messages, 'unsent']);
  await page.$eval('wf-chat', (chat, id) => (chat.conversation = id), long.id);
  await until(async () => (await stateOf(page)).messages.length === 302, 'the long one');
  assert.deepEqual((await stateOf(page)).messages, long.messages);
  const after = await dump(page);
  assert.deepEqual([after.version, after.stores.messages], [before.version, before.stores.messages]);
});

test('a page that dies at any moment of its first write in the new format loses nothing', async () => {
  const old = await openOld();
  await send(old, 'hello');
  const { messages } = await stateOf(old);
  for (const allowedPuts of [0, 1, 2, 4, 8]) {
    const page = await openNew(old);
    const regenerateAndAbort = (chat, allowedPuts) => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...values) {
        if (allowedPuts-- <= 0) this.transaction.abort();
        return put.apply(this, values);
      };
      chat.controller.retry();
    };
    await page.$eval('wf-chat', regenerateAndAbort, allowedPuts);
    await until(async () => !(await stateOf(page)).live, 'the reply');
    await page.close();
    const next = await openNew(old);
    const { tree } = await stateOf(next);
    assert.deepEqual(tree.slice(0, 2), [{ message: messages[0] }, { message: messages[1], parentId: messages[0].id }]);
    await next.close();
  }
});

test('a tab that still runs 0.1.0 goes on saving, and what either tab wrote stays in reach', async () => {
  const old = await openOld();
  await send(old, 'one');
  const page = await openNew(old);
  await send(page, 'two, in the new tab');
  // This removes the row that the new tab's message follows.
  await regenerate(old);
  await send(old, 'three, in the old tab');
  assert.deepEqual(old.problems, []);
  const { messages, tree } = await stateOf(await openNew(old));
  assert.deepEqual(questionsIn(messages), ['one', 'two, in the new tab', 'three, in the old tab']);
  assert.equal(messages.length, tree.length);
});
