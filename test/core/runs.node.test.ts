import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sleep } from '../support/until.ts';
import { byHand, END, say, texts } from './by-hand.ts';

const REPLAY = { type: 'replay' };
const WAIT = { type: 'run-end', outcome: 'waiting' };
const ask = (id) => ({
  type: 'approval',
  callId: id,
  approval: { id, argsText: '{}', choices: ['approve', 'reject'] },
});

/** A transport that resumes, and that sends answers together. `continued` holds the answers of each call. */
async function collecting() {
  const continued = [];
  const hand = await byHand({
    resumes: true,
    resume: () => new Promise(() => {}),
    continue: () => void continued.push(hand.chat.getSnapshot().run.requests.map(({ answer }) => answer.type)),
  });
  hand.chat.send('Pay');
  return { ...hand, continued, states: () => hand.chat.reply().parts.map(({ state, code }) => state ?? code) };
}

async function reconnect(chat) {
  chat.disconnect();
  chat.connect();
  await sleep(0);
}

test('a rejection shows at once, and the answers go together when none is missing', async () => {
  const { chat, emit, continued, states } = await collecting();
  emit(ask('a'), ask('b'), WAIT);
  await chat.decide('a', { type: 'reject' });
  await sleep(0);
  assert.deepEqual([states(), continued], [['rejected', 'running'], []]);
  await chat.decide('b', { type: 'approve' });
  await sleep(0);
  assert.deepEqual(continued, [['reject', 'approve']]);
});

test('answers that the server did not take are asked for again, from the last', async () => {
  const { chat, emit, continued, states } = await collecting();
  emit(ask('a'), ask('b'), WAIT);
  await chat.decide('b', { type: 'approve' });
  await chat.decide('a', { type: 'reject' });
  await sleep(0);
  emit({ type: 'part', part: { type: 'error', code: 'network', message: 'Down' } }, END);
  await sleep(0);
  const [{ approval }] = chat.reply().parts;
  assert.deepEqual([approval.status, approval.error, states()], ['open', 'Down', ['running', 'running']]);
  assert.deepEqual([continued.length, chat.heard('error')], [1, []]);
});

test('an answer that was collected in mid-stream outlives a replay, and goes once', async () => {
  const { chat, emit, continued, states } = await collecting();
  emit(ask('a'));
  await chat.decide('a', { type: 'reject' });
  await reconnect(chat);
  emit(REPLAY, ask('a'), WAIT);
  await sleep(0);
  assert.deepEqual([continued, states(), chat.heard('approval').length], [[['reject']], ['rejected'], 1]);
});

test('answers that were on their way when the page left are not sent again, and their calls may have run', async () => {
  const { chat, emit, continued, states } = await collecting();
  emit(ask('a'), WAIT);
  await chat.decide('a', { type: 'approve' });
  await sleep(0);
  chat.transport = undefined;
  assert.deepEqual([continued.length, states()], [1, ['unknown', 'cutOff']]);
});

test('a replay takes nothing away, even if it breaks off, and adds only what is new', async () => {
  const { chat, emit } = await collecting();
  emit(say('One two'));
  await reconnect(chat);
  emit(REPLAY, say('One'));
  assert.equal(chat.reply().parts[0].text, 'One two');
  emit(say(' two three'), REPLAY, say('On'), { type: 'part', part: { type: 'error', code: 'cutOff' } }, END);
  assert.deepEqual([texts(chat), chat.reply().status], [['Pay', 'One two three'], 'failed']);
});

test('a detached run that the server no longer has is cut off', async () => {
  const { chat, emit } = await byHand({ resumes: true, resume: async () => {} });
  chat.send('Hi');
  emit(say('Half'));
  chat.disconnect();
  assert.equal(chat.getSnapshot().run.status, 'detached');
  chat.connect();
  assert.equal((await chat.finished()).parts[1].code, 'cutOff');
});
