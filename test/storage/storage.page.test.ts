import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { SCRIPT, STRICT_CSP, useSites } from '../host-page/site.ts';
import { assertAccessible } from '../support/axe-page.ts';
import { frame } from '../support/exchanges.ts';
import { named, say } from '../support/page.ts';
import { until } from '../support/until.ts';
import { dump, plant } from './database.ts';

const { open } = useSites();

const chatPage = (attributes = 'endpoint="/api/chat" storage-key="ada"') =>
  `${SCRIPT}<wf-chat ${attributes}></wf-chat>`;
const SAMPLES = 'test/storage/samples';
const readSample = (name) => JSON.parse(readFileSync(`${SAMPLES}/${name}`, 'utf8'));
const NOT_SAVING = 'is not being saved';

const has = (page, text) =>
  page.$eval(
    'wf-chat',
    (chat, text) => {
      const roots = [chat.shadowRoot];
      for (const root of roots) roots.push(...[...root.querySelectorAll('*')].flatMap((one) => one.shadowRoot ?? []));
      return roots.some((root) => root.textContent.includes(text));
    },
    text,
  );
const sees = (page, text) => until(() => has(page, text), `"${text}" to show`);
const snapshot = (page) => page.$eval('wf-chat', (chat) => JSON.parse(JSON.stringify(chat.controller.getSnapshot())));
const settled = (page, count) =>
  until(async () => {
    const state = await snapshot(page);
    return !state.live && state.messages.length === count && state.messages.at(-1).status && state;
  }, `${count} messages`);
const send = (page, text) => page.$eval('wf-chat', (chat, text) => chat.send(text), text);
const press = (page, name, role = 'button') => named(page, role, name).click();

async function secondTab(page) {
  const tab = await page.browserContext().newPage();
  await tab.goto(page.url());
  return tab;
}

/** A chat that gets its key only once `sample` is in the database. */
async function openOn(sample) {
  const page = await open(chatPage('endpoint="/api/chat"'));
  await plant(page, sample);
  await page.$eval('wf-chat', (chat) => (chat.storageKey = 'ada'));
  return page;
}

test('text, tool, text is the same after a reload, and no token is stored', async () => {
  const page = await open(chatPage(), { headers: { 'content-security-policy': STRICT_CSP } });
  await page.$eval(
    'wf-chat',
    (chat) => Object.assign(chat, { headers: { Authorization: 'Bearer sesame' }, body: { key: 'sesame' } }) && 0,
  );
  await say(page, 'write a note');
  await press(page, 'Approve');
  const { messages } = await settled(page, 2);
  assert.deepEqual(messages[1].parts.map(({ type }) => type).slice(-3), ['text', 'tool', 'text']);
  await page.reload();
  assert.deepEqual((await settled(page, 2)).messages, messages);
  await until(() => page.$('>>> wf-tool-card'));
  const stored = JSON.stringify([
    await dump(page),
    await page.evaluate(() => [{ ...localStorage }, { ...sessionStorage }, document.cookie]),
  ]);
  assert.match(stored, /write a note/);
  assert.doesNotMatch(stored, /sesame/);
  assert.deepEqual(page.problems, []);
});

test('a half-finished reply, the queue and the draft survive a reload', async () => {
  let reply;
  const hold = (outgoing) => (reply = outgoing.writeHead(200, { 'content-type': 'text/event-stream' }));
  const page = await open(chatPage(), { routes: [[/api\/chat/, hold]] });
  await say(page, 'Hi');
  await say(page, 'Next');
  await page.keyboard.type('Draft');
  (await until(() => reply)).write(frame('wf:token', { text: 'Half' }));
  await sees(page, 'Half');
  reply.write(frame('wf:token', { text: ' way' }));
  await sees(page, 'Half way');
  await page.reload();
  await sees(page, 'Half way');
  await named(page, 'button', 'Retry').wait();
  const { draft, queue } = await snapshot(page);
  assert.deepEqual([draft.text, queue.map(({ text, held }) => [text, held])], ['Draft', [['Next', true]]]);
  assert.equal(page.site.requests.filter((url) => url === '/api/chat').length, 1);
});

test('two tabs with no Web Locks see each other and lose nothing', async () => {
  const a = await open(chatPage(), {
    prepare: (page) => page.evaluateOnNewDocument(() => delete Navigator.prototype.locks),
  });
  await send(a, 'one');
  await settled(a, 2);
  const b = await secondTab(a);
  await settled(b, 2);
  await Promise.all([send(a, 'from a'), send(b, 'from b')]);
  const finished = (page) =>
    until(async () => (await settled(page, 6)).messages.filter(({ status }) => status === 'done').length === 3);
  await Promise.all([a, b].map(finished));
  const { messages } = await snapshot(a);
  assert.deepEqual((await snapshot(b)).messages, messages);
  await sees(b, 'from a');
  await b.reload();
  assert.deepEqual((await settled(b, 6)).messages, messages);
});

test('a channel session resumes after a reload, and stays with its tab', async () => {
  const a = await open(chatPage('protocol="channel" endpoint="/ws" storage-key="ada"'));
  await send(a, 'one');
  const { session, id } = await settled(a, 2);
  await a.reload();
  await until(async () => (await snapshot(a)).connection === 'open');
  assert.equal((await settled(a, 2)).session.id, session.id);
  const b = await secondTab(a);
  await until(async () => (await snapshot(b)).connection === 'open' && (await snapshot(b)).id !== id);
  await send(b, 'from b');
  await send(a, 'from a');
  const [first, second] = [await settled(a, 4), await settled(b, 5)];
  assert.equal(first.session.id, session.id);
  assert.notEqual(second.session.id, session.id);
  assert.doesNotMatch(JSON.stringify(first.messages), /from b/);
  await press(b, 'Conversations');
  await until(async () => (await b.$$('>>> li[data-id]')).length === 2);
});

test("a first key keeps the conversation, and a message sent just before leaving isn't lost", async () => {
  const page = await open(chatPage('endpoint="/api/chat"'));
  await send(page, 'before signing in');
  await settled(page, 2);
  await page.$eval('wf-chat', (chat) => (chat.storageKey = 'ada'));
  await until(async () => JSON.stringify(await snapshot(page)).includes('"isLoading":false'));
  await page.reload();
  const sendAndLeave = (chat) => {
    chat.storageKey = 'ada';
    chat.send('in a hurry');
    location.reload();
  };
  await Promise.all([page.waitForNavigation(), page.$eval('wf-chat', sendAndLeave)]);
  await page.$eval('wf-chat', (chat) => (chat.storageKey = 'ada'));
  await until(async () => {
    const saved = JSON.stringify(await dump(page));
    return saved.includes('before signing in') && saved.includes('in a hurry');
  });
});

for (const name of readdirSync(SAMPLES)) {
  test(`the sample ${name} opens, and its JSON export loads back whole`, async () => {
    const sample = readSample(name);
    const page = await openOn(sample);
    await sees(page, 'write a note');
    const { messages, tree, draft } = await snapshot(page);
    const stored = sample.stores.messages.map(([, json]) => JSON.parse(json).message);
    for (const message of stored) for (const field of ['parentId', 'headId']) delete message[field];
    assert.deepEqual(new Set(tree.map(({ message }) => message)), new Set(stored));
    assert.deepEqual(messages, stored.slice(0, 2));
    assert.equal(draft.text, 'And then?');
    await page.evaluate(() => {
      HTMLAnchorElement.prototype.click = function () {
        globalThis.file = fetch(this.href).then(async (response) => [this.download, await response.json()]);
      };
    });
    await press(page, 'Conversations');
    await press(page, 'Actions for write a note');
    await press(page, 'Export as JSON', 'menuitem');
    const [fileName, exported] = await until(() => page.evaluate(() => globalThis.file));
    assert.equal(fileName, 'write-a-note.json');
    await page.$eval('wf-chat', (chat, exported) => chat.load(exported), exported);
    assert.deepEqual((await snapshot(page)).messages, messages);
    assert.deepEqual(new Set((await snapshot(page)).tree), new Set(tree));
  });
}

async function goesOnUnsaved(page) {
  await send(page, 'list the files');
  await sees(page, 'tax.js');
  await sees(page, NOT_SAVING);
  await press(page, 'Dismiss');
  await send(page, 'again');
  await settled(page, 4);
  assert.equal(await has(page, NOT_SAVING), false);
  assert.equal(page.problems.length, 1, `${page.problems}`);
}

test('with storage blocked, chat goes on and says so once', async () => {
  const block = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
  };
  const page = await open(chatPage(), { prepare: (page) => page.evaluateOnNewDocument(block) });
  await sees(page, NOT_SAVING);
  await assertAccessible(page, 'wf-chat');
  await goesOnUnsaved(page);
});

test('with storage full, chat goes on and says so once', async () => {
  const page = await open(chatPage('endpoint="/api/chat"'));
  const session = await page.createCDPSession();
  await session.send('Storage.overrideQuotaForOrigin', { origin: page.site.url, quotaSize: 1 });
  await page.$eval('wf-chat', (chat) => (chat.storageKey = 'ada'));
  await goesOnUnsaved(page);
});

for (const [kind, spoil] of Object.entries({
  corrupt: (sample) => (sample.stores.messages[1][1] = '{"version":1,"pos'),
  newer: (sample) => (sample.version = 99),
})) {
  test(`${kind} data is left untouched, and chat goes on`, async () => {
    const sample = readSample('v1.json');
    spoil(sample);
    const page = await openOn(sample);
    await sees(page, NOT_SAVING);
    await goesOnUnsaved(page);
    assert.deepEqual(await dump(page), sample);
  });
}
