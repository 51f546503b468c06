import assert from 'node:assert/strict';
import { test } from 'node:test';
import { titleOf } from '../../src/storage/title.ts';
import { sleep, until } from '../support/until.ts';
import { history, openTab, reload, seeded, site, stall, words } from './tabs.ts';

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
    await tab.saved.loaded();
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
  site.store.writes.length = 0;
  const request = tab.ask('More');
  await until(() => site.store.writes.length);
  assert.equal(tab.requests.length, 0);
  release();
  assert.deepEqual(await request, [...history(700).map(({ content }) => content), 'More']);
  tab.answer('Done');
  assert.equal((await reload(tab)).shown().length, 702);
  assert.equal(new Set(site.store.writes.flatMap(({ put }) => put.map(({ position }) => position))).size, 2);
});

test('Typing writes the text alone, and opening writes nothing', async () => {
  const first = await reload();
  await first.turn('One', 'Two');
  first.chat.setDraft({ attachments: [{ type: 'attachment', name: 'a.txt', mediaType: 'text/plain', text: 'big' }] });
  first.saved.close();
  await first.saved.list();
  site.store.writes.length = 0;
  const tab = await reload();
  tab.chat.setDraft({ text: 'x' });
  await until(() => site.store.writes.length);
  assert.deepEqual(
    site.store.writes.map(({ fields, put }) => [fields, put]),
    [[{ draftText: 'x' }, []]],
  );
});

test('Versions are saved, and a reload opens the branch that was on show', async () => {
  await seeded(4);
  let tab = await reload();
  const [first] = tab.chat.getSnapshot().messages;
  tab.chat.retry(first.id, 'Edited');
  await until(() => tab.requests.length);
  tab.answer('Again');
  tab = await reload(tab);
  assert.deepEqual(tab.shown(), ['Edited', 'Again']);
  tab.chat.showVersion(first.id);
  tab = await reload(tab);
  assert.deepEqual(tab.shown(), ['m0', 'm1', 'm2', 'm3']);
  await tab.turn('More', 'Yes');
  tab = await reload(tab);
  assert.deepEqual([tab.shown().length, tab.chat.getSnapshot().tree.length], [6, 8]);
});

test('The branch on show opens from among many more versions than a page holds', async () => {
  let tab = await reload();
  await tab.turn('Hi', 'v0');
  const first = tab.chat.getSnapshot().messages[1];
  for (let count = 1; count < 120; count++) {
    tab.chat.retry();
    tab.answer(`v${count}`);
  }
  tab = await reload(tab);
  assert.deepEqual(tab.shown(), ['Hi', 'v119']);
  tab.chat.showVersion(first.id);
  assert.deepEqual((await reload(tab)).shown(), ['Hi', 'v0']);
});

for (const [what, attempt] of Object.entries({
  Regenerate: (chat) => chat.retry(),
  'an edit of the first message': (chat) => chat.retry(chat.getSnapshot().messages[0].id, 'Edited'),
})) {
  for (const [how, end] of Object.entries({
    fails: (tab) => [{ type: 'part', part: { type: 'error', code: 'network' } }, { type: 'run-end' }].forEach(tab.emit),
    'is cut off by a reload': () => {},
  })) {
    test(`When ${what} ${how} before any content, the store keeps what was there`, async () => {
      await seeded(6);
      const tab = await reload();
      attempt(tab.chat);
      await until(() => tab.requests.length);
      end(tab);
      const next = await reload(tab);
      assert.deepEqual(next.shown(), ['m0', 'm1', 'm2', 'm3', 'm4', 'm5']);
      assert.deepEqual((await reload(next)).shown(), next.shown());
    });
  }
}

test('An export holds every version, and loads back whole', async () => {
  await seeded(4);
  const tab = await reload();
  const { id, messages } = tab.chat.getSnapshot();
  tab.chat.retry(messages[2].id, 'Edited');
  await until(() => tab.requests.length);
  tab.answer('Again');
  const onShow = JSON.parse(JSON.stringify(await tab.saved.messagesOf(id)));
  tab.chat.clear();
  assert.deepEqual(JSON.parse(JSON.stringify(await tab.saved.messagesOf(id))), onShow);
  tab.chat.load([{ role: 'system', content: 'Be brief' }, ...onShow]);
  assert.deepEqual(tab.shown(), ['Be brief', 'm0', 'm1', 'Edited', 'Again']);
  tab.chat.showVersion(messages[2].id);
  assert.deepEqual(tab.shown(), ['Be brief', 'm0', 'm1', 'm2', 'm3']);
});

for (const method of ['latest', 'read']) {
  test(`A message sent while ${method}() hangs is saved, though the visitor leaves`, async () => {
    await seeded(2);
    stall(method);
    const tab = openTab();
    await sleep(0);
    tab.chat.send('Early');
    await until(() => JSON.stringify(site.store.writes).includes('Early'));
    site.store.before = undefined;
    const next = await reload(tab);
    assert.deepEqual([next.shown()[0], (await next.saved.list()).length], ['Early', 2]);
  });
}

test('A named conversation that the host loads on every visit is saved once', async () => {
  let tab;
  for (let visit = 0; visit < 3; visit++) {
    tab = await reload(tab);
    tab.chat.openById('order-7');
    tab.chat.load(history(1));
    await tab.saved.loaded();
    await tab.turn(`q${visit}`, `a${visit}`);
  }
  assert.deepEqual(tab.shown(), ['m0', 'q0', 'a0', 'q1', 'a1', 'q2', 'a2']);
  assert.deepEqual(
    (await tab.saved.list()).map(({ id }) => id),
    ['order-7'],
  );
});

test('A history that the host loads again, with the turns since, is saved once', async () => {
  let tab = await reload();
  const visit = async (messages) => {
    tab = await reload(tab);
    tab.chat.openById('order-7');
    tab.chat.load(messages);
    await tab.saved.loaded();
  };
  await visit(history(2));
  await tab.turn('m2', 'm3');
  await visit(history(120));
  await visit(history(122));
  assert.deepEqual([tab.shown().length, tab.chat.getSnapshot().tree.length], [122, 122]);

  await visit([...history(1), { role: 'assistant', content: 'other' }]);
  assert.deepEqual([tab.shown(), tab.chat.getSnapshot().tree.length], [['m0', 'other'], 123]);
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

test('Each draft stays where it was typed, in a conversation with no message too', async () => {
  let tab = await reload();
  const draft = () => tab.chat.getSnapshot().draft.text;
  const ids = [];
  for (const name of ['B', 'A']) {
    tab.chat.clear();
    await tab.turn(name, 'Yes');
    ids.push(tab.chat.getSnapshot().id);
  }
  tab.chat.setDraft({ text: 'for A' });
  tab.chat.clear();
  assert.equal(draft(), '');
  tab.chat.setDraft({ text: 'for a new one' });
  ids.push(tab.chat.getSnapshot().id);
  for (let visit = 0; visit < 2; visit++) {
    const drafts = [];
    for (const id of ids)
      drafts.push(
        await tab.saved
          .open(id)
          .then(() => tab.saved.loaded())
          .then(draft),
      );
    assert.deepEqual(drafts, ['', 'for A', 'for a new one']);
    tab = await reload(tab);
  }
  assert.equal((await tab.saved.list())[0].title, 'for a new one');
  await tab.turn('Other words', 'Yes');
  await until(async () => (await tab.saved.list())[0].title === 'Other words');
});

test('load() takes the draft along and leaves no copy behind', async () => {
  const tab = await reload();
  await tab.turn('One', 'Two');
  const { id } = tab.chat.getSnapshot();
  tab.chat.setDraft({ text: 'along' });
  await sleep(0);
  tab.chat.load([]);
  const next = await reload(tab);
  assert.deepEqual([next.shown(), next.chat.getSnapshot().draft.text], [[], 'along']);
  assert.equal((await site.store.read(site.key, id, { limit: 1 })).fields.draftText, '');
});

test('A draft outlives a message that another tab sends', async () => {
  await seeded(2);
  const [a, b] = [await reload(), await reload()];
  a.chat.setDraft({ text: 'mine' });
  b.chat.setDraft({ text: 'theirs' });
  await sleep(0);
  b.chat.setDraft({ text: '' });
  await b.turn('theirs', 'Yes');
  await until(() => a.shown().includes('Yes'));
  assert.equal((await reload()).chat.getSnapshot().draft.text, 'mine');
});

const ASK = { type: 'approval', callId: 'c', name: 'pay', approval: { id: 'a', argsText: '{}', choices: ['approve'] } };

test('A second tab follows an open approval, and approving in both decides once', async () => {
  const a = await reload();
  await a.ask('Pay');
  a.emit(ASK);
  const b = await reload();
  const { live, run } = b.chat.getSnapshot();
  assert.deepEqual([live.status, run.isElsewhere, b.chat.retry()], ['streaming', true, false]);
  await Promise.all([b, a].map(({ chat }) => chat.decide('a', { type: 'approve' })));
  await until(() => b.chat.getSnapshot().live.parts[0].approval.status === 'decided');
  assert.deepEqual([a.decisions, b.decisions], [['a approve'], []]);
});

test("A follower's decision and Stop reach the owner, and its message waits for the run", async () => {
  const a = await reload();
  await a.ask('Pay');
  a.emit(ASK);
  const b = await reload();
  b.chat.decide('a', { type: 'approve' });
  b.chat.send('Next');
  await until(() => a.decisions.length);
  a.answer('Paid');
  assert.deepEqual(await until(() => b.requests[0]), ['Pay', 'Paid', 'Next']);
  await until(() => a.chat.getSnapshot().live);
  a.chat.stop();
  await until(() => [a, b].every(({ chat }) => chat.getSnapshot().messages[3]?.status === 'stopped'));
});

test('When the owner has gone, a follower cuts the reply off for every tab', async () => {
  const a = await reload();
  await a.ask('Hi');
  a.emit({ type: 'text', text: 'Half' });
  const followers = [await reload(), await reload()];
  a.saved.close();
  await until(() => followers.every(({ chat }) => !chat.getSnapshot().live));
  for (const tab of [...followers, await reload()]) {
    assert.deepEqual(
      tab.chat.getSnapshot().messages[1].parts.map(({ text, code }) => text ?? code),
      ['Half', 'cutOff'],
    );
  }
});

test('A conversation that is deleted while another tab streams into it stays gone', async () => {
  await seeded(2);
  const [a, b] = [await reload(), await reload()];
  const { id } = a.chat.getSnapshot();
  // Tabs do not share a queue of writes, so this one lands after the deletion.
  const late = stall('write');
  await b.ask('More');
  await site.store.delete(site.key, id);
  new BroadcastChannel(`wf-chat 2 ${site.key}`).unref().postMessage(JSON.stringify({ says: 'deleted', id }));
  await until(() => !b.shown().length);
  late();
  assert.deepEqual(await b.saved.list(), []);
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
  a.saved.flush();
  const b = await reload();
  a.answer(' and whole');
  await until(() => b.chat.getSnapshot().messages[1]?.status === 'done');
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
  await a.saved.loaded();
  const b = await reload();
  b.chat.connect();
  await until(() => b.emit);
  assert.equal(b.sessionAtConnect, 's1');
  // The other tab's answer to the opening comes before anything that it writes later.
  await a.turn('Three', 'Four');
  await until(() => b.shown().includes('Four'));
  b.emit({ type: 'session', session: { id: 's2' } });
  await b.saved.loaded();
  assert.equal((await b.saved.list()).length, 1);
  await b.turn('Mine', 'Yours');
  const sessions = (await b.saved.list()).map(({ sessionId }) => sessionId);
  assert.deepEqual([sessions.sort(), a.shown().length], [['s1', 's2'], 4]);
});

test('A failing store is reported once, and gets everything when it recovers', async () => {
  const tab = await reload();
  site.store.before = (method) => method === 'write' && Promise.reject(new Error('full'));
  await tab.turn('One', 'Two');
  await until(() => tab.saved.isFailing);
  await tab.turn('Three', 'Four');
  site.store.before = undefined;
  assert.deepEqual((await reload(tab)).shown(), ['One', 'Two', 'Three', 'Four']);
  assert.equal(tab.failures.length, 1);
});

for (const [kind, damage, reason] of [
  ['damaged', { message: { id: 'x', parts: 7 } }, /damaged/],
  ['from a later release', { version: 3 }, /later version/],
]) {
  test(`A conversation that is ${kind} is left untouched, and New chat saves again`, async () => {
    await seeded(2);
    await until(() => site.store.writes.some(({ put }) => put.length));
    const { id, put } = site.store.writes.find(({ put }) => put.length);
    await site.store.write(site.key, id, { put: [{ ...put[0], ...damage }] });
    site.store.writes.length = 0;
    const tab = await reload();
    await tab.turn('Hi', 'Hello');
    assert.match(tab.failures[0].message, reason);
    await assert.rejects(tab.saved.open(id), reason);
    assert.deepEqual([tab.shown(), site.store.writes], [['Hi', 'Hello'], []]);
    tab.chat.clear();
    await tab.turn('Anew', 'Saved');
    assert.deepEqual((await reload(tab)).shown(), ['Anew', 'Saved']);
    assert.ok(site.store.writes.every((write) => write.id !== id));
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

test('A title is one line, cut between characters', () => {
  const of = (text) => titleOf([{ role: 'user', parts: [{ type: 'text', text }] }]);
  assert.equal(of('  Two\n lines '), 'Two lines');
  assert.equal(of(`${'a'.repeat(78)}👨‍👩‍👧 more`), `${'a'.repeat(78)}…`);
});
