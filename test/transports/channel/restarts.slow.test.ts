import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { KINDS } from '../../support/channel-server.ts';
import { sleep, until } from '../../support/until.ts';
import { connected, START, text } from './setup.ts';

const RESTARTS = 100;

describe('a server that is killed and restarted mid-reply', { concurrency: true }, () => {
  for (const kind of KINDS) {
    it(`loses and doubles nothing in ${RESTARTS} rounds on the ${kind} server`, async (t) => {
      const { server, chat } = await connected(t, { kind, echo: false });
      const asked = Array.from({ length: RESTARTS + 1 }, (_, n) => `Question ${n}`);
      await chat.say(asked[0]);
      for (let n = 0; n < RESTARTS; n++) {
        await chat.get(START, text(`Answer ${n}.`));
        server.close();
        await chat.is('reconnecting');
        chat.send(asked[n + 1]);
        await sleep((n * 7) % 40);
        await server.start();
        await until(() => server.received.at(-1).content === asked[n + 1]);
      }
      const shown = chat.transcript().filter((line) => line !== 'notice: sessionLost');
      const expected = asked.flatMap((question, n) => [question, `Answer ${n}. | error: cutOff`]).slice(0, -1);
      assert.deepEqual(shown, expected);
      assert.deepEqual(
        server.received.flatMap(({ content }) => content ?? []),
        asked,
      );
      assert.equal(server.mostSockets, 1);
      chat.disconnect();
      await until(() => !server.sockets.size);
    });
  }
});

it('gives up on a command, and on REST, that get no answer', async (t) => {
  const { chat } = await connected(t, { silent: true, rest: 'hang' });
  await assert.rejects(chat.perform({ type: 'rollback', turn: 1 }), { code: 'timeout' });
});
