import assert from 'node:assert/strict';
import { test } from 'node:test';
import { textOf } from '../../src/headless.ts';
import { watched } from '../support/headless.ts';
import { sleep, until } from '../support/until.ts';

/** A transport that the test speaks for. */
async function byHand({ eager = false } = {}) {
  const sent = [];
  const links = [];
  const emit = (...events) => events.forEach((event) => links.at(-1).emit(event));
  const chat = watched({
    eager,
    connect(link) {
      links.push(link);
      return {
        send: ({ parts }) => void sent.push(textOf(parts)),
        stop: () => link.emit({ type: 'run-end', outcome: 'stopped' }),
        decide: (id, { type }) => void sent.push(`${id} ${type}`),
      };
    },
  });
  chat.connect();
  await sleep(0);
  return { chat, sent, links, emit };
}

const say = (text) => ({ type: 'text', text });
const END = { type: 'run-end' };
const ASK = { type: 'approval', callId: 'c', name: 'pay', approval: { id: 'a', argsText: '{}', choices: ['approve'] } };
const texts = (chat) => chat.getSnapshot().messages.map(({ parts }) => textOf(parts));

test('finished messages and parts keep their identity while a reply streams', async () => {
  const { chat, emit } = await byHand();
  chat.send('Hi');
  emit(say('a'), { type: 'tool-call', callId: 'c' }, say('b'));
  const before = chat.getSnapshot();
  emit(say('c'));
  const after = chat.getSnapshot();
  assert.equal(after.messages, before.messages);
  assert.equal(after.live.parts[1], before.live.parts[1]);
  assert.deepEqual([before.live.parts[2].text, after.live.parts[2].text], ['b', 'bc']);
});

test('subscribers hear of many tokens once, and not after they leave', async () => {
  const { chat, emit } = await byHand();
  const heard = [];
  const leave = chat.subscribe(() => heard.push(textOf(chat.reply().parts)));
  chat.send('Hi');
  emit(...[...'tokens'].map(say));
  await until(() => heard.length);
  leave();
  emit(END);
  await new Promise(chat.subscribe);
  assert.deepEqual(heard, ['tokens']);
});

test('messages sent during a run go one at a time, and one can be taken back', async () => {
  const { chat, emit, sent } = await byHand();
  for (const text of ['One', 'Two', 'Three']) chat.send(text);
  chat.setDraft({ text: 'typing' });
  chat.takeBack(chat.getSnapshot().queue[0].id);
  assert.deepEqual([sent, chat.getSnapshot().draft.text], [['One'], 'Two\ntyping']);
  emit(END);
  await sleep(0);
  assert.deepEqual(sent, ['One', 'Three']);
});

for (const [name, end] of [
  ['Stop', ({ chat }) => chat.stop()],
  ['an error', ({ emit }) => emit({ type: 'part', part: { type: 'error', code: 'server' } }, END)],
  ['a new chat', ({ chat }) => chat.clear()],
]) {
  test(`after ${name}, queued messages wait for the visitor`, async () => {
    const hand = await byHand();
    const { chat, sent } = hand;
    chat.send('One');
    chat.send('Two');
    end(hand);
    await sleep(0);
    assert.deepEqual([sent, chat.heard('done').length], [['One'], 1]);
    chat.release(chat.getSnapshot().queue[0].id);
    await until(() => sent[1] === 'Two');
  });
}

test('a transport that holds a connection gets messages only while it is open', async () => {
  const { chat, emit, sent } = await byHand({ eager: true });
  chat.send('Early');
  assert.deepEqual([sent, chat.getSnapshot().connection], [[], 'connecting']);
  emit({ type: 'connection', connection: 'open' });
  await until(() => sent[0] === 'Early');
});

test('a blank or cancelled message is not taken', async () => {
  const { chat, sent } = await byHand();
  chat.listen((name, { text }) => !(name === 'send' && text === 'Secret'));
  assert.deepEqual([chat.send(' \n'), chat.send('Secret'), sent], [false, false, []]);
});

test('editing a message drops what followed it', async () => {
  const { chat, emit, sent } = await byHand();
  chat.load(['One', 'A', 'Two', 'B'].map((content, i) => ({ role: i % 2 ? 'assistant' : 'user', content })));
  chat.retry(chat.getSnapshot().messages[0].id, 'Uno');
  await until(() => sent.length);
  emit(say('C'), END);
  assert.deepEqual(texts(chat), ['Uno', 'C']);
});

test('where the server owns the history, nothing is asked again', async () => {
  const { chat, emit } = await byHand();
  chat.send('One');
  emit({ type: 'capabilities', capabilities: { rewrite: false } }, END);
  assert.equal(chat.retry(), false);
});

test('nothing of one conversation reaches the next', async () => {
  const { chat, links } = await byHand();
  chat.send('Old');
  chat.clear();
  chat.send('New');
  links[0].emit(say('late'));
  links[0].emit(END);
  assert.deepEqual([texts(chat), chat.reply().parts, chat.reply().status], [['New'], [], 'streaming']);
  assert.ok(links[0].signal.aborted);
});

test('an approval can outlive its run and a reload, and takes only the decisions on offer', async () => {
  const { chat, emit, sent } = await byHand();
  chat.send('Pay');
  emit(ASK, { type: 'run-end', outcome: 'waiting' });
  chat.load(JSON.parse(JSON.stringify([...chat.getSnapshot().messages, chat.reply()])));
  await chat.decide('a', { type: 'always' });
  await chat.decide('a', { type: 'approve' });
  emit({ type: 'run-start' }, say('Paid'), END);
  assert.deepEqual([sent, texts(chat), chat.heard('done').length], [['Pay', 'a approve'], ['Pay', 'Paid'], 2]);
});

test('a reply saved in mid-stream opens as cut off', async () => {
  const { chat, emit } = await byHand();
  chat.send('Hi');
  emit(say('Half'));
  chat.load([...chat.getSnapshot().messages, chat.reply()]);
  assert.deepEqual(
    chat.reply().parts.map(({ text, code }) => text ?? code),
    ['Half', 'cutOff'],
  );
});

test('messages that cannot be read are refused by number, and the conversation stays', async () => {
  const { chat } = await byHand();
  chat.load([{ role: 'user', content: 'Kept' }]);
  assert.throws(() => chat.load([{ role: 'user', content: 'a' }, { role: 'bot' }]), /Message 1 .* role/);
  assert.deepEqual(texts(chat), ['Kept']);
});

test('with no transport, a message is kept beside an error that says so', async () => {
  const chat = watched();
  chat.send('Hello');
  assert.match((await chat.finished()).parts[0].message, /No endpoint/);
  assert.equal(texts(chat)[0], 'Hello');
});

test('where the server owns the history, a message that never reached it can be sent again', async () => {
  const { chat, emit, sent } = await byHand();
  chat.send('One');
  emit(
    { type: 'capabilities', capabilities: { rewrite: false } },
    { type: 'part', part: { type: 'error', code: 'network' } },
    END,
  );
  assert.deepEqual([chat.retry(undefined, 'Edited'), chat.retry(), sent], [false, true, ['One', 'One']]);
});

test('an approval id used again leaves the earlier outcome alone', async () => {
  const { chat, emit } = await byHand();
  chat.send('Pay');
  emit(ASK, { type: 'tool-update', callId: 'c', state: 'expired' }, ASK);
  await chat.decide('a', { type: 'approve' });
  assert.deepEqual(
    chat.reply().parts.map(({ approval }) => approval.status),
    ['expired', 'decided'],
  );
});

test('a listener that throws does not strand the queue', async () => {
  const { chat, emit, sent } = await byHand();
  chat.listen((name) => assert.notEqual(name, 'done'));
  for (const text of ['One', 'Two']) chat.send(text);
  assert.throws(() => emit(END));
  await sleep(0);
  assert.deepEqual(sent, ['One', 'Two']);
});
