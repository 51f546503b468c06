import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { KINDS } from '../../support/channel-server.ts';
import { until } from '../../support/until.ts';
import { connected, END, join, serve, START, text } from './setup.ts';

const LOST = 'notice: sessionLost';
const idOf = (chat) => chat.getSnapshot().session.id;

async function talk(chat, words) {
  await chat.say(words);
  await chat.finished();
}

async function bounce(server, chat, whileDown = () => {}) {
  server.close();
  await chat.is('reconnecting');
  whileDown();
  await server.start();
  await chat.is('open');
}

describe('reconnecting', { concurrency: true }, () => {
  for (const kind of KINDS) {
    it(`sends what was written offline once the ${kind} server is back`, async (t) => {
      const { server, chat } = await connected(t, { kind });
      const session = idOf(chat);
      await talk(chat, 'One');
      await bounce(server, chat, () => chat.send('Two'));
      await until(() => chat.transcript().includes('You said: Two'));
      const lost = kind === 'basic' ? [LOST] : [];
      assert.deepEqual(chat.transcript(), ['One', 'You said: One', ...lost, 'Two', 'You said: Two']);
      assert.equal(idOf(chat) === session, kind !== 'basic');
      assert.deepEqual(
        server.received.flatMap(({ content }) => content ?? []),
        ['One', 'Two'],
      );
      assert.equal(server.mostSockets, 1);
    });
  }

  it('resumes on an extended server without REST, and opens no spare session', async (t) => {
    const { server, chat } = await connected(t, { rest: 'blocked' });
    await talk(chat, 'One');
    await chat.perform({ type: 'reconnect' });
    await bounce(server, chat);
    assert.equal(server.attempts.at(-1).url, `/ws?clientId=${idOf(chat)}`);
    assert.deepEqual([server.sessions.size, chat.transcript()], [1, ['One', 'You said: One']]);
  });

  it('says that a session is lost when the server took its id but has none of it', async (t) => {
    const { server, chat } = await connected(t);
    await talk(chat, 'One');
    await bounce(server, chat, () => server.sessions.clear());
    await until(() => chat.transcript().includes(LOST));
    assert.deepEqual(chat.transcript(), ['One', 'You said: One', LOST]);
  });

  it('says nothing of a lost session that was empty', async (t) => {
    const { server, chat } = await connected(t, { kind: 'basic' });
    await bounce(server, chat);
    assert.deepEqual(chat.transcript(), []);
  });

  it('completes a cut reply from the history once the run has ended', async (t) => {
    const { server, chat } = await connected(t, { echo: false });
    await chat.say('Count');
    await chat.get(START, text('One, '));
    await bounce(server, chat);
    assert.deepEqual(chat.transcript(), ['Count', 'One,  | error: cutOff']);
    server.session(idOf(chat)).events.push(text('two.'), { type: 'stop' });
    await until(() => chat.transcript()[1] === 'One, two.');
    assert.equal(chat.transcript().length, 2);
  });

  it('joins the two halves of a run that goes on over the new socket', async (t) => {
    const { server, chat } = await connected(t, { echo: false });
    await chat.say('Count');
    await chat.get(START, text('One, '));
    await bounce(server, chat);
    await chat.get(text('two.'), { type: 'flush' }, END);
    await until(() => `${chat.transcript()}` === 'Count,One, two.');
  });

  it('keeps a message written into a dead socket, and sends it again only when asked', async (t) => {
    const { server, chat } = await connected(t);
    await talk(chat, 'Yes');
    server.newest().disabled = true;
    chat.send('Yes');
    await bounce(server, chat);
    assert.deepEqual(chat.transcript(), ['Yes', 'You said: Yes', 'Yes', 'error: network']);
    assert.equal(server.received.filter(({ type }) => type === 'chat').length, 1);
    assert.ok(chat.retry());
    await chat.finished();
    assert.deepEqual(chat.transcript(), ['Yes', 'You said: Yes', 'Yes', 'You said: Yes']);
  });

  it('can retry such a message in a new session', async (t) => {
    const { server, chat } = await connected(t, { kind: 'basic' });
    await talk(chat, 'One');
    server.newest().disabled = true;
    chat.send('Two');
    await bounce(server, chat);
    assert.ok(chat.retry());
    await chat.finished();
    assert.deepEqual(chat.transcript(), ['One', 'You said: One', LOST, 'Two', 'You said: Two']);
  });

  it('offers no Retry for a message that the history shows to have arrived', async (t) => {
    const { server, chat } = await connected(t, { echo: false });
    await chat.say('Pay');
    await bounce(server, chat);
    await until(() => chat.transcript()[1] === 'error: cutOff');
    assert.equal(chat.retry(), false);
  });

  it('asks the host for the address on every attempt', async (t) => {
    const server = await serve(t);
    let count = 0;
    const socket = async () => ({ url: `${server.url}?token=${++count}`, protocols: [`v${count}`] });
    const chat = join(t, server, { socket });
    await chat.is('open');
    await chat.perform({ type: 'reconnect' });
    assert.deepEqual(server.attempts, [
      { url: '/ws?token=1', protocols: 'v1' },
      { url: `/ws?token=2&clientId=${idOf(chat)}`, protocols: 'v2' },
    ]);
  });

  it('names a failing socket function once, and goes on trying', async (t) => {
    const server = await serve(t);
    let count = 0;
    const socket = () => (++count < 3 ? assert.fail('no token') : {});
    const chat = join(t, server, { socket });
    await chat.is('open');
    assert.equal(chat.heard('error').length, 1);
    assert.match(chat.heard('error')[0].message, /could not be opened: no token/);
  });

  it('names an endpoint that is not an address', async (t) => {
    const chat = join(t, { url: 'ftp://127.0.0.1/ws?key=secret' });
    const { code, message } = await until(() => chat.heard('error')[0]);
    assert.equal(code, 'setup');
    assert.doesNotMatch(message, /secret/);
  });

  it('is not ready after a failed start-up, and holds the message', async (t) => {
    const server = await serve(t, { startupError: 'No API key' });
    const chat = join(t, server);
    chat.send('Hi');
    assert.equal((await until(() => chat.heard('error')[0])).message, 'No API key');
    assert.deepEqual([chat.getSnapshot().connection, server.received], ['connecting', []]);
    server.startupError = undefined;
    await chat.perform({ type: 'reconnect' });
    await until(() => chat.transcript().includes('You said: Hi'));
  });
});

describe('sessions', { concurrency: true }, () => {
  const OLD = [{ type: 'user_input', content: 'Old' }, text('Answer'), { type: 'stop' }];

  for (const kind of KINDS) {
    it(`opens a wished session on the ${kind} server, or says that it cannot`, async (t) => {
      const { server, chat } = await connected(t, { kind });
      server.session('old', [...OLD]);
      chat.open({ session: { id: 'old' } });
      await chat.is('open');
      await until(() => chat.transcript().includes('Answer'));
      assert.deepEqual(chat.transcript(), ['Old', 'Answer', ...(kind === 'basic' ? [LOST] : [])]);
      assert.equal(server.newest().session.id, idOf(chat));
      assert.equal(idOf(chat) === 'old', kind !== 'basic');
    });

    it(`starts a new session on the ${kind} server for a new chat`, async (t) => {
      const { chat } = await connected(t, { kind });
      const session = idOf(chat);
      await talk(chat, 'One');
      chat.clear();
      await chat.is('open');
      assert.notEqual(idOf(chat), session);
      assert.deepEqual(chat.transcript(), []);
    });
  }

  it('leaves the old session for a new chat even where every socket starts on it', async (t) => {
    const { server, chat } = await connected(t, { kind: 'spec', fixedSession: 'main' });
    await talk(chat, 'One');
    chat.clear();
    await chat.is('open');
    assert.notEqual(server.newest().session.id, 'main');
    assert.deepEqual(chat.transcript(), []);
  });

  it('gives a session to just one of the chats that wish for it', async (t) => {
    const server = await serve(t);
    server.session('old', [...OLD]);
    const wishing = () => join(t, server, {}, { session: { id: 'old' } });
    const chats = [wishing(), wishing()];
    await Promise.all(chats.map((chat) => chat.is('open')));
    chats.push(wishing());
    await chats[2].is('open');
    for (const chat of chats) await talk(chat, 'Hi');
    assert.equal(new Set(chats.map(idOf)).size, 3);
    assert.deepEqual(chats.map((chat) => chat.transcript().includes(LOST)).sort(), [false, true, true]);
    assert.ok([...server.sockets].every(({ disabled }) => !disabled));
  });

  it('moves to a new session when another tab took its own before it could object', async (t) => {
    const { server, chat } = await connected(t);
    await talk(chat, 'One');
    const otherTab = new BroadcastChannel(`wf-chat sessions 127.0.0.1:${server.port}`);
    t.after(() => otherTab.close());
    otherTab.postMessage({ says: 'took', session: idOf(chat), from: 'other' });
    await until(() => chat.transcript().includes(LOST));
    assert.deepEqual(
      server.attempts.map(({ url }) => url),
      ['/ws', '/ws'],
    );
  });

  it('replaces a saved copy with the history, and keeps it without REST', async (t) => {
    const messages = [{ id: 'm', role: 'user', parts: [{ id: 'p', type: 'text', text: 'Saved' }] }];
    for (const [rest, transcript] of [
      ['on', ['Old', 'Answer']],
      ['html', ['Saved']],
    ]) {
      const server = await serve(t, { rest });
      server.session('old', [...OLD]);
      const chat = join(t, server, {}, { session: { id: 'old' }, messages });
      await chat.is('open');
      await until(() => `${chat.transcript()}` === `${transcript}`);
    }
  });

  it('follows a switch that someone else asked for', async (t) => {
    const { server, chat } = await connected(t, { kind: 'spec' });
    await talk(chat, 'One');
    server.session('old', [...OLD]);
    server.newest().enter('old');
    await until(() => `${chat.transcript()}` === 'Old,Answer');
    assert.equal(idOf(chat), 'old');
  });
});
