// The `resume` option, against a loopback server.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { frame } from '../support/exchanges.ts';
import { watched } from '../support/headless.ts';
import { sleep, until } from '../support/until.ts';
import { agUi, aiSdk, chunk, DIALECTS, openAi, typed, wf } from './support/dialects.ts';
import { outline, served } from './support/http-agent.ts';
import { provideOnlineEvent } from './support/keeping-server.ts';

const RESUME = { resume: true };

/** The first event of a reply that the server calls `id`. */
const STARTS = {
  wf: (id) => frame('wf:message_start', { id }),
  'ag-ui': (runId) => typed('RUN_STARTED', { runId }),
  'ai-sdk': (messageId) => typed('start', { messageId }),
  openai: (id) => chunk({ role: 'assistant' }, null, { id }),
};

async function halfway(t, dialect, options = RESUME) {
  const session = await served(t, dialect, options);
  const request = await session.exchange('Go', dialect.text('One'));
  await until(() => session.chat.reply().parts.length);
  return { ...session, request };
}

for (const [name, dialect] of Object.entries(DIALECTS)) {
  const whole = dialect.start() + dialect.text('One') + dialect.text(' two') + dialect.end();

  describe(name, () => {
    test('a lost connection shows as resuming, and the replay completes the reply', async (t) => {
      const { chat, server, request } = await halfway(t, dialect);
      const { id } = chat.getSnapshot();
      assert.equal(request.json.id ?? request.json.threadId, id);
      request.cut();
      (await server.next('/stream')).reply(503);
      const again = await server.next('/stream');
      assert.deepEqual([again.method, again.url], ['GET', `/chat/${id}/stream`]);
      assert.deepEqual([chat.getSnapshot().activity, outline(chat.reply())], ['resuming', ['One']]);
      again.write(dialect.start());
      await until(() => !chat.getSnapshot().activity);
      again.write(whole.slice(dialect.start().length));
      assert.deepEqual([outline(await chat.finished()), chat.heard('error')], [['One two'], []]);
    });

    for (const status of [204, 404]) {
      test(`a ${status} after a lost connection cuts the reply off`, async (t) => {
        const { chat, server, request } = await halfway(t, dialect);
        request.cut();
        (await server.next('/stream')).reply(status);
        assert.deepEqual([outline(await chat.finished()), server.requests.length], [['One', 'cutOff'], 2]);
      });
    }

    test('after a reload the reply goes on, even if the first attempt fails', async (t) => {
      const { server, reload } = await halfway(t, dialect);
      const fresh = reload();
      (await server.next('/stream')).cut();
      (await server.next('/stream')).write(whole);
      assert.deepEqual([outline(await fresh.finished()), fresh.getSnapshot().messages.length], [['One two'], 2]);
    });

    test('a replay of a reply that the chat has whole is not shown', async (t) => {
      const { chat, server, next, reload } = await served(t, dialect, RESUME);
      const stream = STARTS[name]('r7') + dialect.text('One') + dialect.end();
      chat.send('Go');
      (await next()).write(stream);
      assert.equal((await chat.finished()).serverId, 'r7');
      const fresh = reload();
      const replay = (await server.next('/stream')).write(stream);
      await until(() => replay.closed);
      assert.deepEqual([fresh.getSnapshot().messages.length, fresh.heard('event')], [2, []]);
    });

    test('a run that only the server knows of is shown, and the URL keeps its query', async (t) => {
      const { server } = await served(t, dialect);
      const chat = watched(dialect.transport({ endpoint: `${server.url}/chat/?v=2`, resume: true }));
      chat.openById('a/b ü');
      const request = (await server.next()).write(whole);
      assert.equal(request.url, '/chat/a%2Fb%20%C3%BC/stream?v=2');
      assert.deepEqual(outline(await chat.finished()), ['One two']);
    });

    test('a new message takes the place of a pending resume', async (t) => {
      const { chat, server, exchange } = await served(t, dialect, RESUME);
      chat.openById('c');
      const pending = await server.next('/stream');
      await exchange('Go', dialect.text('New'), dialect.end());
      await until(() => pending.closed);
      assert.deepEqual([outline(await chat.finished()), chat.getSnapshot().messages.length], [['New'], 2]);
    });

    test('Stop tells the server, and the next message waits for its answer', async (t) => {
      const { chat, server, next } = await halfway(t, dialect);
      chat.stop();
      chat.send('Next');
      const stop = await server.next('/stop');
      await sleep(30);
      assert.deepEqual([stop.method, stop.url], ['POST', `/chat/${chat.getSnapshot().id}/stop`]);
      assert.equal(server.to('/chat').length, 1);
      stop.reply(204);
      assert.equal((await next()).prompts.at(-1), 'Next');
    });

    test('without the option, nothing more is asked of the server', async (t) => {
      const { chat, server, request, exchange } = await halfway(t, dialect, {});
      request.cut();
      await chat.finished();
      await exchange('Again');
      chat.stop();
      await exchange('And again');
      assert.deepEqual([chat.transport.resumes, server.requests.length, server.to('/chat').length], [false, 3, 3]);
    });
  });
}

/** A chat whose first connection breaks after a word, and whose every later request gets `answer()`. */
function inTunnel(t, answer) {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const fetch = t.mock.fn(async (url) => (url === '/chat' ? halfStream() : answer(url)));
  const chat = watched(wf.transport({ endpoint: '/chat', resume: true, fetch }));
  chat.send('Go');
  async function pass(seconds) {
    for (let second = 0; second < seconds; second++) {
      t.mock.timers.tick(1000);
      await tick();
    }
  }
  return { chat, pass, count: () => fetch.mock.callCount() };
}

const halfStream = () => new Response(wf.text('One'), { headers: { 'content-type': 'text/event-stream' } });
const offline = () => Promise.reject(new TypeError('Offline'));

test('a server that stays out of reach is asked for ten minutes, and at once when the network returns', async (t) => {
  const goOnline = provideOnlineEvent(t);
  const { chat, pass, count } = inTunnel(t, offline);
  await pass(590);
  const attempts = count();
  assert.ok(attempts > 50 && attempts < 80);
  assert.equal(chat.getSnapshot().activity, 'resuming');
  goOnline();
  await tick();
  assert.equal(count(), attempts + 1);
  await pass(30);
  assert.deepEqual([outline(chat.reply()), chat.getSnapshot().activity], [['One', 'cutOff'], undefined]);
});

test('Stop ends the attempts to resume', async (t) => {
  const { chat, pass, count } = inTunnel(t, (url) => (url.endsWith('/stop') ? new Response() : offline()));
  await pass(20);
  const attempts = count();
  chat.stop();
  await pass(60);
  assert.deepEqual([chat.reply().status, outline(chat.reply()), count()], ['stopped', ['One'], attempts + 1]);
});

test('a run that the server keeps ending in the same place is cut off', async (t) => {
  const { chat, pass, count } = inTunnel(t, halfStream);
  await pass(30);
  assert.deepEqual([outline(chat.reply()), count()], [['One', 'cutOff'], 4]);
});

test('a whole reply whose connection breaks before [DONE] is not cut off', async (t) => {
  const { chat, server, request } = await halfway(t, openAi);
  request.write(chunk({}, 'stop')).cut();
  (await server.next('/stream')).reply(204);
  assert.equal((await chat.finished()).status, 'done');
});

test("a replay does not take back a call's arguments", async (t) => {
  const { chat, server, exchange } = await served(t, aiSdk, RESUME);
  (await exchange('Go', aiSdk.startCall('c', 'find', '{"id":'))).cut();
  (await server.next('/stream')).write(aiSdk.start() + aiSdk.startCall('c', 'find', '{'));
  await until(() => !chat.getSnapshot().activity);
  await sleep(80);
  assert.equal(chat.reply().parts[0].argsText, '{"id":');
});

for (const [name, dialect] of Object.entries({ 'ag-ui': agUi, 'ai-sdk': aiSdk })) {
  test(`${name}: if answers were lost with their page, the run that asked is not shown again`, async (t) => {
    const { chat, server, exchange, next } = await served(t, dialect, RESUME);
    const asking = dialect.text('One') + dialect.call('c', 'pay', '{}') + dialect.ask([['a', 'c']]);
    await exchange('Go', asking);
    await chat.asking();
    chat.decide('a', { type: 'approve' });
    await next();
    chat.disconnect();
    chat.connect();
    (await server.next('/stream')).write(dialect.start() + asking);
    assert.deepEqual(outline(await chat.finished()), ['One', 'pay:unknown', 'cutOff']);
  });
}

describe('wf approvals', () => {
  const asking = wf.call('c', 'pay', '{}') + wf.ask([['a', 'c']]);
  const rejection = frame('wf:tool_result', { id: 'c', ok: false, error: { code: 'rejected' } });

  async function asked(t, options) {
    const fetch = t.mock.fn(globalThis.fetch);
    const session = await served(t, wf, { ...options, fetch });
    await session.exchange('Go', asking);
    await session.chat.asking();
    return { ...session, lastInit: () => fetch.mock.calls.at(-1).arguments[1] };
  }

  test('leaving rejects them, with a request that outlives the page', async (t) => {
    const { chat, server, lastInit } = await asked(t);
    chat.disconnect();
    const request = await server.next('/approve');
    request.reply();
    assert.deepEqual([request.json, lastInit().keepalive], [{ id: 'a', decision: 'rejected' }, true]);
  });

  test('a decision too large for keepalive still goes', async (t) => {
    const { chat, server, lastInit } = await asked(t);
    const decided = chat.decide('a', { type: 'reject', note: '茶'.repeat(30_000) });
    (await server.next('/approve')).reply();
    await decided;
    assert.equal(lastInit().keepalive, false);
  });

  test('with resume they stay open, and can be answered on the next page', async (t) => {
    const { chat, server, reload } = await asked(t, RESUME);
    chat.disconnect();
    const fresh = reload();
    const replay = (await server.next('/stream')).write(wf.start() + asking);
    fresh.decide('a', { type: 'approve' });
    (await server.next('/approve')).reply();
    replay.write(wf.result('c', '{}') + wf.text('Paid') + wf.end());
    assert.deepEqual([outline(await fresh.finished()), server.to('/approve').length], [['pay:done', 'Paid'], 1]);
  });

  for (const state of ['rejected', 'expired']) {
    test(`a call that was ${state} says so after a reload`, async (t) => {
      const { chat, server, reload } = await asked(t, RESUME);
      if (state === 'rejected') {
        const decided = chat.decide('a', { type: 'reject' });
        (await server.next('/approve')).reply();
        await decided;
      }
      const fresh = reload();
      (await server.next('/stream')).write(wf.start() + asking + rejection + wf.text('OK') + wf.end());
      assert.deepEqual(outline(await fresh.finished()), [`pay:${state}`, 'OK']);
    });
  }
});
