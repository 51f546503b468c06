// Reads, writes, locks and notes that arrive in an awkward order.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ChatController, SavedChats } from '../../src/headless.ts';
import { sleep, until } from '../support/until.ts';
import { openTab, reload, seeded, site, stall } from './tabs.ts';

const settle = () => sleep(30);

test('No tab hears of a run before its owner has the lock', async (t) => {
  const grants = [];
  const request = (name, options, use) => new Promise((resolve) => grants.push(() => resolve(use({ name }))));
  const original = Object.getOwnPropertyDescriptor(globalThis, 'navigator');
  Object.defineProperty(globalThis, 'navigator', { value: { locks: { request } }, configurable: true });
  t.after(() => (original ? Object.defineProperty(globalThis, 'navigator', original) : delete globalThis.navigator));
  await seeded(2);
  const owner = await reload();
  const other = await reload();
  await owner.ask('q');
  await settle();
  assert.deepEqual([other.shown(), grants.length], [['m0', 'm1'], 1]);
  grants[0]();
  await until(() => other.chat.getSnapshot().run?.isElsewhere);
});

test('Two tabs that each have a queued message do not write in turn for ever', async () => {
  const owner = await reload();
  await owner.ask('Hi');
  await settle();
  for (const { chat } of [owner, await reload()]) {
    chat.setDraft({ text: 'next' });
    await settle();
    chat.send('next');
    chat.setDraft({ text: '' });
    await settle();
  }
  site.store.writes.length = 0;
  await sleep(100);
  assert.deepEqual(site.store.writes, []);
});

test('A conversation that is reopened before a failed write is repeated has what that write held', async (t) => {
  t.mock.method(console, 'warn', () => {});
  const tab = await reload();
  await tab.turn('q1', 'a1');
  await settle();
  const { id } = tab.chat.getSnapshot();
  site.store.before = (method) => assert.notEqual(method, 'write');
  await tab.turn('q2', 'a2');
  await settle();
  tab.chat.clear();
  await tab.saved.open(id);
  await tab.saved.loaded();
  assert.deepEqual(await tab.ask('q3'), ['q1', 'a1', 'q2', 'a2', 'q3']);
});

test('A turn that another tab takes while a conversation is being opened shows', async () => {
  await seeded(2);
  const writer = await reload();
  const opener = await reload();
  opener.chat.clear();
  await settle();
  const { read } = site.store;
  site.store.read = async (...args) => {
    const page = await read(...args);
    site.store.read = read;
    await writer.turn('q', 'a');
    await settle();
    return page;
  };
  await opener.saved.open(writer.chat.getSnapshot().id);
  await opener.saved.loaded();
  assert.deepEqual(opener.shown(), ['m0', 'm1', 'q', 'a']);
});

test('A message that was announced before a tab opened, and stored after it read, is fetched', async () => {
  await seeded(2);
  const writer = await reload();
  await writer.ask('q1');
  await settle();
  writer.answer('a1');
  await settle();
  // As the store was before those writes landed.
  const { read } = site.store;
  site.store.read = async (...args) => {
    site.store.read = read;
    const { fields, messages } = await read(...args);
    return { fields, messages: messages.slice(0, 2) };
  };
  const late = await reload();
  await writer.turn('q2', 'a2');
  await until(() => late.shown().join() === 'm0,m1,q1,a1,q2,a2');
});

test('A message that waits for a connection and for the first read is saved when the page is left', async () => {
  const release = stall('read');
  const chat = new ChatController({ transport: { eager: true, connect: () => ({ send() {}, stop() {} }) } });
  const saved = new SavedChats(chat, site);
  chat.send('important');
  await settle();
  saved.close();
  release();
  const { queue } = (await reload()).chat.getSnapshot();
  assert.deepEqual(
    queue.map(({ text }) => text),
    ['important'],
  );
});

test('An edit of the first message on show, made before the older ones are read, keeps them as its history', async () => {
  await seeded(100);
  const release = stall('older');
  const tab = openTab();
  await until(() => tab.shown().length);
  tab.chat.retry(tab.chat.getSnapshot().messages[0].id, 'edited');
  release();
  const request = await until(() => tab.requests[0]);
  assert.deepEqual([request.length, ...request.slice(-2)], [51, 'm49', 'edited']);
});

test('A reply that was left under way is cut off if there is no connection to resume it with', async () => {
  const tab = await reload();
  await tab.ask('Hi');
  tab.saved.close();
  const chat = new ChatController({ transport: { resumes: true, connect: () => Promise.reject(new Error('No.')) } });
  const saved = new SavedChats(chat, site);
  await until(() => chat.getSnapshot().messages[1]?.status === 'failed').finally(() => saved.close());
});
