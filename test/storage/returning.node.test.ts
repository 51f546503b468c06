// A controller whose saving stops and starts again, as on Back or when a component is mounted anew.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ChatBinding } from '../../src/binding/chat-binding.ts';
import { ChatController, SavedChats } from '../../src/headless.ts';
import { sleep, until } from '../support/until.ts';
import { openTab, reload, site } from './tabs.ts';

const settle = () => sleep(30);

async function leftTab() {
  await settle();
  const tab = await reload();
  tab.saved.close();
  return tab;
}

async function comeBack(tab) {
  await settle();
  tab.saved = new SavedChats(tab.chat, site);
  await tab.saved.loaded();
  await settle();
}

async function assertEverywhere(tabs, expected) {
  for (const tab of [...tabs, await reload()]) assert.deepEqual(tab.shown(), expected);
}

test('A returning tab shows the version that another tab has gone on with', async () => {
  const tab = await reload();
  await tab.turn('q1', 'old');
  const left = await leftTab();
  tab.chat.retry();
  await until(() => tab.requests[1]);
  tab.answer('new');
  await tab.turn('q2', 'a2');
  await comeBack(left);
  await assertEverywhere([tab, left], ['q1', 'new', 'q2', 'a2']);
});

test('A returning tab does not bring back an error that another tab has retried', async () => {
  const tab = await reload();
  await tab.ask('q1');
  tab.emit({ type: 'part', part: { type: 'error', code: 'server' } });
  tab.emit({ type: 'run-end' });
  const left = await leftTab();
  tab.chat.retry();
  await until(() => tab.requests[1]);
  tab.answer('a1');
  await comeBack(left);
  await assertEverywhere([tab, left], ['q1', 'a1']);
  assert.equal(left.chat.getSnapshot().tree.length, 2);
});

test('A returning tab does not bring back a deleted conversation', async () => {
  const tab = await reload();
  await tab.turn('q1', 'a1');
  const left = await leftTab();
  await tab.saved.delete(tab.chat.getSnapshot().id);
  await comeBack(left);
  assert.deepEqual([left.shown(), await tab.saved.list()], [[], []]);
});

test('A tab that leaves while it follows a reply stops waiting, and returns to the whole reply', async () => {
  const tab = await reload();
  await tab.ask('q1');
  tab.emit({ type: 'text', text: 'half' });
  const left = await leftTab();
  assert.equal(left.chat.getSnapshot().run, undefined);
  tab.answer(' and the rest');
  await comeBack(left);
  await assertEverywhere([tab, left], ['q1', 'half and the rest']);
});

test("A returning tab does not write its half of another tab's reply over the whole", async () => {
  const tab = await reload();
  await tab.ask('q1');
  tab.emit({ type: 'text', text: 'half' });
  await sleep(300);
  const left = openTab();
  await left.turn('q2', 'a2');
  await settle();
  left.saved.close();
  tab.answer(' and the rest');
  await comeBack(left);
  await assertEverywhere([left], ['q1', 'half and the rest', 'q2', 'a2']);
});

test('What was said while nothing was saving, or could not be written, is saved on return', async (t) => {
  t.mock.method(console, 'warn', () => {});
  const tab = await reload();
  await tab.turn('q1', 'a1');
  await settle();
  site.store.before = (method) => assert.notEqual(method, 'write');
  await tab.turn('q2', 'a2');
  tab.saved.close();
  await settle();
  site.store.before = undefined;
  await comeBack(tab);
  tab.saved.close();
  await tab.turn('q3', 'a3');
  await comeBack(tab);
  await assertEverywhere([tab], ['q1', 'a1', 'q2', 'a2', 'q3', 'a3']);
});

test("A controller that goes to another component under another key takes none of the last user's words", async () => {
  const chat = new ChatController();
  const bind = async (storageKey) => {
    const binding = new ChatBinding(chat);
    binding.update({ storageKey, store: site.store });
    binding.startSaving();
    await (await until(() => binding.saved)).loaded();
    return binding;
  };
  const first = await bind('first user');
  chat.load([{ role: 'user', content: 'secret' }]);
  chat.setDraft({ text: 'secret too' });
  first.release();
  (await bind('second user')).release();
  await settle();
  const { messages, draft } = chat.getSnapshot();
  assert.deepEqual([messages, draft.text, await site.store.list('second user')], [[], '', []]);
  assert.equal((await site.store.list('first user')).length, 1);
});
