import assert from 'node:assert/strict';
import { test } from 'node:test';
import { textOf } from '../../src/headless.ts';
import { watched } from '../support/headless.ts';
import { sleep, until } from '../support/until.ts';
import { ASK, byHand, END, say, texts } from './by-hand.ts';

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

test('listeners that throw are reported, and harm neither the run, the queue nor each other', async ({ mock }) => {
  const reported = mock.method(console, 'error', () => {});
  const { chat, emit, sent, links } = await byHand();
  chat.listen(() => assert.fail('A fault in the page'));
  const heard = [];
  chat.listen((name) => void heard.push(name));
  for (const text of ['One', 'Two']) chat.send(text);
  links[0].expose('x:cart', {});
  emit(say('Whole'), END);
  await sleep(0);
  emit({ type: 'part', part: { type: 'error', code: 'server' } }, END);
  assert.deepEqual([sent, texts(chat), chat.reply().status], [['One', 'Two'], ['One', 'Whole', 'Two', ''], 'failed']);
  assert.deepEqual(heard, ['send', 'send', 'event', 'done', 'error', 'done']);
  assert.equal(reported.mock.callCount(), heard.length);
});

test('Stop on a waiting reply reaches the transport, and ends the reply even if that does not', async () => {
  let stops = 0;
  const { chat, emit } = await byHand({ stop: () => stops++ });
  chat.send('Pay');
  emit(ASK, { type: 'run-end', outcome: 'waiting' });
  chat.stop();
  assert.deepEqual([stops, chat.heard('done').map(({ message }) => message.status)], [1, ['waiting', 'stopped']]);
  assert.equal(chat.reply().parts[0].state, 'rejected');
});

test('an eager transport that cannot connect gives one error, until it is asked again', async () => {
  const chat = watched({ eager: true, connect: () => assert.fail('No such address') });
  for (let update = 0; update < 3; update++) await sleep(0).then(() => chat.prepare());
  await sleep(0);
  assert.equal(chat.heard('error').length, 1);
  chat.send('Hi');
  await until(() => chat.heard('error').length === 2);
  assert.equal(chat.getSnapshot().queue[0].text, 'Hi');
  chat.connect();
  await until(() => chat.heard('error').length === 3);
});

test('parts with keys grow side by side, and can be replaced and withdrawn', async () => {
  const { chat, emit } = await byHand();
  const to = (key, text) => ({ type: 'text', key, text });
  const source = (title) => ({ type: 'part', part: { type: 'source', key: 's', title } });
  chat.send('Hi');
  emit({ type: 'step' }, to('a', 'One '), to('b', 'Two '), to('a', 'whole'), source('Old'), to('b', 'too'));
  emit({ type: 'break', key: 'a' }, { type: 'step' }, to('a', 'Three'), source('New'));
  const shown = () => chat.reply().parts.map(({ text, title, step }) => `${step} ${text ?? title}`);
  assert.deepEqual(shown(), ['1 One whole', '1 Two too', '1 New', '2 Three']);
  emit({ type: 'withdraw', ids: [chat.reply().parts[0].id] }, to('c', 'Four'));
  assert.deepEqual(shown(), ['1 Two too', '1 New', '2 Three', '2 Four']);
  assert.equal(new Set(chat.reply().parts.map(({ id }) => id)).size, 4);
});
