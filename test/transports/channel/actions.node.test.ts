import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ChannelRest, serverLacks } from '../../../src/transports/channel/rest.ts';
import { KINDS } from '../../support/channel-server.ts';
import { until } from '../../support/until.ts';
import { connected, serve, START, status } from './setup.ts';

describe('actions', { concurrency: true }, () => {
  for (const kind of KINDS) {
    it(`changes the mode on the ${kind} server`, async (t) => {
      const { chat } = await connected(t, { kind });
      await chat.say('Hi');
      await chat.finished();
      await chat.perform({ type: 'mode', mode: 'precise' });
      assert.equal(chat.getSnapshot().session.mode, 'precise');
      const said = kind === 'extended' ? 'notice: sessionLost' : 'notice: Mode: precise';
      await until(() => chat.transcript().length === 3);
      assert.deepEqual(chat.transcript(), ['Hi', 'You said: Hi', said]);
    });

    it(`reports a rollback on the ${kind} server only if it happened`, async (t) => {
      const { server, chat } = await connected(t, { kind });
      const rollback = chat.perform({ type: 'rollback', turn: 2 });
      await (kind === 'basic' ? assert.rejects(rollback, /did not roll back/) : rollback);
      assert.deepEqual(server.state.turns, kind === 'basic' ? [1, 2, 3] : [1]);
      const { capabilities } = chat.getSnapshot();
      assert.deepEqual([!!capabilities.rollback, !!capabilities.switchModel], [kind !== 'basic', kind === 'extended']);
    });
  }

  it('switches provider and model, and passes on a refusal', async (t) => {
    const { chat } = await connected(t);
    await chat.perform({ type: 'model', provider: 'openai', model: 'big' });
    await assert.rejects(chat.perform({ type: 'model', model: 'unknown' }), /Not available/);
    const { provider, model } = chat.getSnapshot().session;
    assert.deepEqual([provider, model, chat.transcript()], ['openai', 'big', []]);
  });

  it('sends no command during a run', async (t) => {
    const { server, chat } = await connected(t, { echo: false });
    await chat.say('Hi');
    await chat.get(START);
    await assert.rejects(chat.perform({ type: 'mode', mode: 'precise' }), /busy/);
    assert.equal(server.received.length, 1);
  });

  it('holds a message until a command is answered, whatever else the server says', async (t) => {
    const { server, chat } = await connected(t, { silent: true });
    const refused = assert.rejects(chat.perform({ type: 'mode', mode: 'precise' }), /No such mode/);
    await until(() => server.received.length);
    chat.send('Hi');
    await chat.get(status('compress-start'));
    assert.equal(server.received.length, 1);
    await chat.get({ type: 'error', message: 'No such mode' });
    await refused;
    await chat.finished();
    assert.deepEqual(chat.transcript(), ['Hi', 'You said: Hi']);
  });

  it('fails a command when the socket closes under it', async (t) => {
    const { server, chat } = await connected(t, { silent: true });
    const failed = assert.rejects(chat.perform({ type: 'mode', mode: 'precise' }), { code: 'network' });
    await until(() => server.received.length);
    server.drop();
    await failed;
    assert.equal(chat.getSnapshot().session.mode, 'normal');
  });
});

describe('the REST client', () => {
  it('tells a route that the server lacks from a server that cannot be reached', async (t) => {
    const server = await serve(t);
    const rest = new ChannelRest({ endpoint: server.url });
    for (const [answer, lacks] of Object.entries({ off: true, html: true, blocked: false })) {
      server.rest = answer;
      assert.equal(await rest.get('/tools').catch(serverLacks), lacks);
    }
  });

  it('ends its requests when its signal aborts, and starts no more', async (t) => {
    const server = await serve(t);
    const abort = new AbortController();
    let requests = 0;
    const abortingFetch = (url, init) => {
      requests++;
      const response = fetch(url, init);
      abort.abort();
      return response;
    };
    const rest = new ChannelRest({ endpoint: server.url, fetch: abortingFetch }, abort.signal);
    await assert.rejects(rest.get('/tools'), /aborted/);
    await assert.rejects(rest.get('/tools'), /aborted/);
    assert.equal(requests, 1);
  });

  it('uses the api base and headers, and escapes a session’s id', async (t) => {
    const server = await serve(t, { token: 'key' });
    const api = `http://127.0.0.1:${server.port}/api/`;
    const rest = new ChannelRest({ endpoint: 'unused', api, headers: () => ({ authorization: 'Bearer key' }) });
    assert.equal((await rest.events('a/b?c', 5)).length, 0);
    assert.equal(server.requests[0].url, '/api/sessions/a%2Fb%3Fc/events?offset=0&limit=5');
  });
});
