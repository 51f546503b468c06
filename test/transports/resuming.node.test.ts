// Approvals that outlive their run, on both protocols that have them.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { until } from '../support/until.ts';
import { agUi, aiSdk } from './support/dialects.ts';
import { outline, served } from './support/http-agent.ts';

const APPROVE = { type: 'approve' };

for (const [name, dialect] of Object.entries({ 'ag-ui': agUi, 'ai-sdk': aiSdk })) {
  async function waiting(t, ids = ['1'], options = {}) {
    const session = await served(t, dialect, options);
    const calls = ids.map((id) => dialect.call(`c${id}`, 'pay', '{"to":9007199254740993}'));
    await session.exchange('Pay', ...calls, dialect.ask(ids.map((id) => [`a${id}`, `c${id}`])));
    await until(() => session.chat.reply().status === 'waiting');
    return session;
  }

  describe(name, () => {
    test('decisions survive a reload, and go together in one request with their numbers whole', async (t) => {
      const { chat, server, next, reload } = await waiting(t, ['1', '2']);
      await chat.decide('a1', APPROVE);
      const fresh = reload();
      fresh.decide('a2', { type: 'reject' });
      const request = await next();
      assert.deepEqual(dialect.decisions(request.json), [
        ['a1', true],
        ['a2', false],
      ]);
      assert.equal(request.body.match(/9007199254740993/g).length, 2);
      request.write(dialect.result('c1', '{}') + dialect.text('Paid.') + dialect.end());
      assert.deepEqual(outline(await fresh.finished()), ['pay:done', 'pay:rejected', 'Paid.']);
      assert.deepEqual([fresh.getSnapshot().messages.length, server.requests.length], [2, 2]);
    });

    for (const [failure, fail, words] of [
      ['a 500', (request) => request.reply(500, 'Down'), /Down/],
      ['a dropped connection', (request) => request.cut(), /server running/],
      ['a login page', (request) => request.reply(200, '<html>', { 'content-type': 'text/html' }), /login/],
    ]) {
      test(`a decision that meets ${failure} shows it, and can be made again, differently`, async (t) => {
        const { chat, server, next } = await waiting(t);
        await chat.decide('a1', APPROVE);
        fail(await next());
        const { approval } = await chat.asking();
        assert.deepEqual(
          [chat.reply().status, approval.status, outline(chat.reply())],
          ['waiting', 'open', ['pay:running']],
        );
        assert.match(approval.error, words);
        chat.decide('a1', { type: 'reject' });
        const again = (await next()).write(dialect.text('OK') + dialect.end());
        assert.deepEqual(dialect.decisions(again.json), [['a1', false]]);
        assert.deepEqual([outline(await chat.finished()), server.requests.length], [['pay:rejected', 'OK'], 3]);
      });
    }

    test('a second round of approvals does not send the first again', async (t) => {
      const { chat, next } = await waiting(t);
      chat.decide('a1', APPROVE);
      (await next()).write(dialect.start() + dialect.call('c2', 'mail', '{}') + dialect.ask([['a2', 'c2']]));
      await chat.asking();
      chat.decide('a2', APPROVE);
      assert.deepEqual(dialect.decisions((await next()).json), [['a2', true]]);
    });

    test('a rejection shows at once, and goes with the other decision', async (t) => {
      const { chat, next } = await waiting(t, ['1', '2']);
      await chat.decide('a1', { type: 'reject' });
      assert.deepEqual(outline(chat.reply()), ['pay:rejected', 'pay:running']);
      chat.decide('a2', APPROVE);
      assert.deepEqual(dialect.decisions((await next()).json), [
        ['a1', false],
        ['a2', true],
      ]);
    });

    test('Stop on a waiting reply reaches the server that keeps it, and the run is done', async (t) => {
      const { chat, server } = await waiting(t, ['1'], { resume: true });
      chat.stop();
      (await server.next('/stop')).reply();
      assert.deepEqual(
        chat.heard('done').map(({ message }) => message.status),
        ['waiting', 'stopped'],
      );
    });

    test('a rejection that a reload caught before it was sent is asked for again', async (t) => {
      const { chat, reload } = await waiting(t);
      chat.decide('a1', { type: 'reject' });
      const fresh = reload();
      chat.disconnect();
      assert.equal((await fresh.asking()).approval.id, 'a1');
    });

    test('Stop with one decision made and one missing sends neither', async (t) => {
      const { chat, exchange } = await waiting(t, ['1', '2']);
      await chat.decide('a1', APPROVE);
      chat.stop();
      assert.deepEqual(outline(chat.reply()), ['pay:skipped', 'pay:rejected']);
      assert.deepEqual(dialect.decisions((await exchange('Never mind')).json), []);
    });

    test('Stop while a decision is on its way lets go of the request, and the tool may have run', async (t) => {
      const { chat, next, exchange } = await waiting(t);
      chat.decide('a1', APPROVE);
      const request = await next();
      chat.stop();
      await until(() => request.closed);
      assert.deepEqual([chat.reply().status, outline(chat.reply())], ['stopped', ['pay:unknown']]);
      assert.deepEqual(dialect.decisions((await exchange('And?')).json), []);
    });

    test('a message sent while an approval waits follows the resumed run', async (t) => {
      const { chat, next } = await waiting(t);
      chat.send('Then this');
      chat.decide('a1', APPROVE);
      const resumed = (await next()).write(dialect.result('c1', '{}') + dialect.end());
      const following = await next();
      assert.deepEqual([resumed.prompts, following.prompts], [['Pay'], ['Pay', 'Then this']]);
      assert.deepEqual(dialect.decisions(following.json), []);
    });

    test('a host may decide from its approval listener', async (t) => {
      const { chat, next, exchange } = await served(t, dialect);
      chat.listen((signal, { tool }) => void (signal === 'approval' && chat.decide(tool.approval.id, APPROVE)));
      const calls = dialect.call('c1', 'pay', '{}') + dialect.call('c2', 'pay', '{}');
      await exchange(
        'Pay',
        calls,
        dialect.ask([
          ['a1', 'c1'],
          ['a2', 'c2'],
        ]),
      );
      assert.equal(dialect.decisions((await next()).json).length, 2);
    });
  });
}
