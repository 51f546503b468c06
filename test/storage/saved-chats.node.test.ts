import assert from 'node:assert/strict';
import { afterEach, beforeEach, test } from 'node:test';
import fc from 'fast-check';
import { allMessages, ChatController, textOf } from '../../src/core/index.ts';
import { Ledger } from '../../src/storage/ledger.ts';
import { combine } from '../../src/storage/changes.ts';
import { SavedChats } from '../../src/storage/saved-chats.ts';
import { titleOf } from '../../src/storage/title.ts';
import { until } from '../support/until.ts';
import { memoryStore } from './memory-store.ts';

let store;
let key;
const tabs = [];
beforeEach(({ name }) => ([store, key] = [memoryStore(), name]));
afterEach(() => tabs.splice(0).forEach((tab) => tab.saved.close()));

const words = (messages) => messages.map(({ parts }) => textOf(parts));
const history = (count) =>
  Array.from({ length: count }, (_, i) => ({ role: i % 2 ? 'assistant' : 'user', content: `m${i}` }));

/** A controller that is being saved, on a transport that the test speaks for. */
function openTab() {
  const tab = { requests: [], failures: [], emit: undefined };
  const connect = (link) => {
    tab.emit = link.emit;
    tab.sessionAtConnect = link.getSnapshot().session.id;
    return {
      send: () => void tab.requests.push(words(link.getSnapshot().messages)),
      stop: () => link.emit({ type: 'run-end', outcome: 'stopped' }),
    };
  };
  const chat = new ChatController({ transport: { connect } });
  const saved = new SavedChats(chat, {
    key,
    store,
    blankId: chat.getSnapshot().id,
    onFailure: (error) => tab.failures.push(error),
  });
  chat.beforeConnect = () => saved.whole();
  tabs.push(tab);
  return Object.assign(tab, {
    chat,
    saved,
    shown: () => words(allMessages(chat.getSnapshot())),
    async ask(text) {
      const count = tab.requests.length;
      chat.send(text);
      return until(() => tab.requests[count]);
    },
    answer(text) {
      tab.emit({ type: 'text', text });
      tab.emit({ type: 'run-end' });
    },
    async turn(text, reply) {
      await tab.ask(text);
      tab.answer(reply);
    },
  });
}

async function reload(tab) {
  tab?.saved.close();
  const next = openTab();
  await next.saved.whole();
  return next;
}

async function seeded(count) {
  const tab = await reload();
  tab.chat.load(history(count));
  await tab.saved.whole();
  tab.saved.close();
}

function stall(method) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  store.before = (called) => called === method && released;
  return release;
}

test('a draft is not left behind in a conversation that no list leads to', async () => {
  const { chat, saved } = openTab();
  await saved.whole();
  const { id } = chat.getSnapshot();
  const savedDraft = async () => (await store.read(key, id, { limit: 1 }))?.fields.draftText;
  chat.setDraft({ text: 'Private' });
  await until(async () => (await savedDraft()) === 'Private');
  chat.open({});
  await until(async () => (await savedDraft()) === '');
});

test('A reply saved in mid-stream comes back cut off, with the draft and a held queue', async () => {
  const tab = await reload();
  await tab.ask('Hi');
  tab.emit({ type: 'text', text: 'Half' });
  tab.chat.send('Next');
  tab.chat.setDraft({ text: 'Typing' });
  const { messages, draft, queue, live } = (await reload(tab)).chat.getSnapshot();
  assert.deepEqual(words(messages), ['Hi', 'Half']);
  assert.equal(messages[1].parts.at(-1).code, 'cutOff');
  assert.deepEqual([live, draft.text, queue[0].text, queue[0].held], [undefined, 'Typing', 'Next', true]);
});

test('An approval that outlives its run is still open after a reload', async () => {
  const tab = await reload();
  await tab.ask('Hi');
  tab.emit({ type: 'tool-call', callId: 'c', name: 'pay', argsText: '{}' });
  tab.emit({ type: 'approval', callId: 'c', approval: { id: 'a', choices: ['approve'] } });
  tab.emit({ type: 'run-end', outcome: 'waiting' });
  const { live } = (await reload(tab)).chat.getSnapshot();
  assert.deepEqual([live.status, live.parts[0].approval.status], ['waiting', 'open']);
});

test('What is sent and typed before the read joins the saved conversation', async () => {
  const first = await reload();
  await first.turn('One', 'Two');
  first.chat.setDraft({ text: 'old' });
  first.saved.close();
  const release = stall('read');
  const tab = openTab();
  const request = tab.ask('Three');
  tab.chat.setDraft({ text: 'new' });
  release();
  assert.deepEqual(await request, ['One', 'Two', 'Three']);
  assert.equal(tab.chat.getSnapshot().draft.text, 'old\nnew');
  tab.answer('Four');
  assert.deepEqual((await reload(tab)).shown(), ['One', 'Two', 'Three', 'Four']);
});

for (const count of [0, 1]) {
  test(`${count ? 'load' : 'clear'}() before the read wins, and the saved conversation stays`, async () => {
    await seeded(2);
    const release = stall('read');
    const tab = openTab();
    tab.chat.load(history(count));
    release();
    await tab.saved.whole();
    const next = await reload(tab);
    assert.equal(next.shown().length, count);
    assert.equal((await next.saved.list()).length, count + 1);
  });
}

test('A long conversation opens with its newest page, and a request waits for the rest', async () => {
  await seeded(700);
  const release = stall('older');
  const tab = openTab();
  await until(() => tab.shown().length);
  assert.deepEqual([tab.shown().length, tab.shown().at(-1)], [50, 'm699']);
  store.writes.length = 0;
  const request = tab.ask('More');
  await until(() => store.writes.length);
  assert.equal(tab.requests.length, 0);
  release();
  assert.deepEqual(await request, [...history(700).map(({ content }) => content), 'More']);
  tab.answer('Done');
  assert.equal((await reload(tab)).shown().length, 702);
  assert.equal(new Set(store.writes.flatMap(({ put }) => put.map(({ position }) => position))).size, 2);
});

test('Typing writes the text alone, and opening writes nothing', async () => {
  const first = await reload();
  await first.turn('One', 'Two');
  first.chat.setDraft({ attachments: [{ type: 'attachment', name: 'a.txt', mediaType: 'text/plain', text: 'big' }] });
  first.saved.close();
  await first.saved.list();
  store.writes.length = 0;
  const tab = await reload();
  tab.chat.setDraft({ text: 'x' });
  await until(() => store.writes.length);
  assert.deepEqual(
    store.writes.map(({ fields, put }) => [fields, put]),
    [[{ draftText: 'x' }, []]],
  );
});

test('An edit drops what followed it from the store too', async () => {
  await seeded(4);
  const tab = await reload();
  tab.chat.retry(tab.chat.getSnapshot().messages[0].id, 'Edited');
  await until(() => tab.requests.length);
  tab.answer('Again');
  assert.deepEqual((await reload(tab)).shown(), ['Edited', 'Again']);
});

test('Switching mid-reply leaks nothing, and each conversation keeps its own draft', async () => {
  await seeded(2);
  const tab = await reload();
  const old = tab.chat.getSnapshot().id;
  tab.chat.clear();
  await tab.ask('New');
  const { emit } = tab;
  const { id } = tab.chat.getSnapshot();
  emit({ type: 'text', text: 'Part' });
  tab.chat.setDraft({ text: 'mine' });
  await tab.saved.open(old);
  emit({ type: 'text', text: ' late' });
  assert.deepEqual([tab.shown(), tab.chat.getSnapshot().draft.text], [['m0', 'm1'], '']);
  const next = await reload(tab);
  assert.deepEqual(next.shown(), ['m0', 'm1']);
  await next.saved.open(id);
  assert.deepEqual([next.shown(), next.chat.getSnapshot().draft.text], [['New', 'Part'], 'mine']);
});

test('New chat takes the draft along and leaves no copy behind', async () => {
  const tab = await reload();
  await tab.turn('One', 'Two');
  const { id } = tab.chat.getSnapshot();
  tab.chat.setDraft({ text: 'along' });
  await tab.saved.whole();
  tab.chat.clear();
  await tab.saved.whole();
  const next = await reload(tab);
  assert.deepEqual([next.shown(), next.chat.getSnapshot().draft.text], [[], 'along']);
  assert.equal((await store.read(key, id, { limit: 1 })).fields.draftText, '');
});

test('Two tabs that write at once agree, and each turn stays whole', async () => {
  await seeded(2);
  const [a, b] = [await reload(), await reload()];
  await Promise.all([a.ask('A?'), b.ask('B?')]);
  b.answer('B!');
  a.answer('A!');
  await until(
    () =>
      a.shown().length === 6 &&
      `${a.shown()}` === `${b.shown()}` &&
      a.shown().includes('B!') &&
      b.shown().includes('A!'),
  );
  assert.match(`${a.shown()}`, /^m0,m1,(A\?,A!,B\?,B!|B\?,B!,A\?,A!)$/);
  assert.deepEqual((await reload()).shown(), a.shown());
});

test('A tab opened mid-reply follows it, and does not save it as cut off', async () => {
  const a = await reload();
  await a.ask('Hi');
  a.emit({ type: 'text', text: 'Half' });
  a.saved.flush(false);
  const b = await reload();
  a.answer(' and whole');
  await until(() => b.chat.getSnapshot().messages[1].status === 'done');
  assert.deepEqual(
    (await reload(b)).chat.getSnapshot().messages[1].parts.map(({ text }) => text),
    ['Half and whole'],
  );
});

test('A rename is kept, and a deletion reaches the other tab', async () => {
  await seeded(2);
  const [a, b] = [await reload(), await reload()];
  const { id } = a.chat.getSnapshot();
  a.saved.rename(id, 'Named');
  await b.turn('More', 'Yes');
  await until(() => a.shown().includes('Yes'));
  assert.equal((await b.saved.list())[0].title, 'Named');
  await a.saved.delete(id);
  await until(() => !b.shown().length);
  assert.deepEqual(await (await reload(b)).saved.list(), []);
});

test('A tab that is refused the session goes on in a copy', async () => {
  const a = await reload();
  await a.turn('One', 'Two');
  a.emit({ type: 'session', session: { id: 's1' } });
  await a.saved.whole();
  const b = await reload();
  b.chat.connect();
  await until(() => b.emit);
  assert.equal(b.sessionAtConnect, 's1');
  // The other tab's answer to the opening comes before anything that it writes later.
  await a.turn('Three', 'Four');
  await until(() => b.shown().includes('Four'));
  b.emit({ type: 'session', session: { id: 's2' } });
  await b.saved.whole();
  assert.equal((await b.saved.list()).length, 1);
  await b.turn('Mine', 'Yours');
  const sessions = (await b.saved.list()).map(({ sessionId }) => sessionId);
  assert.deepEqual([sessions.sort(), a.shown().length], [['s1', 's2'], 4]);
});

test('A failing store is reported once, and gets everything when it recovers', async () => {
  const tab = await reload();
  store.before = (method) => method === 'write' && Promise.reject(new Error('full'));
  await tab.turn('One', 'Two');
  await until(() => tab.saved.isFailing);
  await tab.turn('Three', 'Four');
  store.before = undefined;
  assert.deepEqual((await reload(tab)).shown(), ['One', 'Two', 'Three', 'Four']);
  assert.equal(tab.failures.length, 1);
});

for (const [kind, damage, reason] of [
  ['damaged', { message: { id: 'x', parts: 7 } }, /damaged/],
  ['from a later release', { version: 2 }, /later version/],
]) {
  test(`A conversation that is ${kind} is left untouched, and New chat saves again`, async () => {
    await seeded(2);
    await until(() => store.writes.some(({ put }) => put.length));
    const { id, put } = store.writes.find(({ put }) => put.length);
    await store.write(key, id, { put: [{ ...put[0], ...damage }] });
    store.writes.length = 0;
    const tab = await reload();
    await tab.turn('Hi', 'Hello');
    assert.match(tab.failures[0].message, reason);
    await assert.rejects(tab.saved.open(id), reason);
    assert.deepEqual([tab.shown(), store.writes], [['Hi', 'Hello'], []]);
    tab.chat.clear();
    await tab.turn('Anew', 'Saved');
    assert.deepEqual((await reload(tab)).shown(), ['Anew', 'Saved']);
    assert.ok(store.writes.every((write) => write.id !== id));
  });
}

test('A store that never answers does not hold up the chat for good', async ({ mock }) => {
  stall('latest');
  mock.timers.enable({ apis: ['setTimeout'] });
  const tab = openTab();
  mock.timers.tick(5000);
  mock.timers.reset();
  assert.deepEqual(await tab.ask('Hi'), ['Hi']);
  assert.equal(tab.failures.length, 1);
});

test('Any series of histories, written in any batches, reads back as the last', () => {
  const histories = fc.array(fc.tuple(fc.uniqueArray(fc.nat(6)), fc.nat(1), fc.boolean()), { minLength: 1 });
  const property = fc.asyncProperty(histories, async (steps) => {
    const [ledger, target] = [new Ledger(), memoryStore()];
    let messages, pending;
    for (const [ids, edition, isWritten] of steps) {
      messages = ids.map((id) => ({ id: `${id}`, edition }));
      pending = combine(pending, ledger.record(messages));
      if (!isWritten) continue;
      await target.write('k', 'c', pending);
      pending = undefined;
    }
    await target.write('k', 'c', pending ?? {});
    assert.deepEqual(
      (await target.read('k', 'c', { limit: 99 })).messages.map(({ message }) => message),
      messages,
    );
  });
  return fc.assert(property, { seed: 5 });
});

test('A title is one line, cut between characters', () => {
  const of = (text) => titleOf([{ role: 'user', parts: [{ type: 'text', text }] }]);
  assert.equal(of('  Two\n lines '), 'Two lines');
  assert.equal(of(`${'a'.repeat(78)}👨‍👩‍👧 more`), `${'a'.repeat(78)}…`);
});
