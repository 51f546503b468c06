import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { KINDS } from '../../support/channel-server.ts';
import { until } from '../../support/until.ts';
import { connected, outline, recorded } from './setup.ts';

const DECISIONS = { yes: 'approve', no: 'reject' };

const TRANSCRIPTS = {
  'connect-and-answer': ['Say hello.', 'Hello! How can I help?'],
  thinking: ['Is 91 prime?', 'reasoning: Try 7. 7 times 13 is 91. | No: 91 = 7 x 13.'],
  'tools-over-three-rounds': [
    'Where is the tax rate set?',
    'reasoning: I should search first. | grep: done | read: done | read: failed | In `tax.js`, line 1.',
  ],
  'permission-and-diff': [
    'Make it 21% and run the tests.',
    'Updating the file. | write: done | bash: rejected | Rate changed. I did not run the tests.',
  ],
  'provider-failure': ['Summarise the change.', 'The tax rate went | error: server'],
  'stop-honoured': ['Count to five.', 'One, two, ', 'notice: Operation interrupted.'],
  'stop-ignored': ['Count to five.', 'One, two, three, four, five. | notice: stopIgnored'],
};

/** Acts each client line as the visitor would, and checks that just those frames went out. */
async function play(t, kind, name) {
  const { server, chat } = await connected(t, { kind, echo: false, silent: true });
  const steps = recorded(name).filter(({ server }) => server?.type !== 'connected');
  for (const { client, server: frame } of steps) {
    const count = server.received.length;
    if (frame) await chat.get(frame);
    else if (client.type === 'chat') chat.send(client.content);
    else if (client.type === 'stop') chat.stop();
    else chat.decide((await chat.asking()).approval.id, { type: DECISIONS[client.result] });
    if (client) await until(() => server.received.length > count);
  }
  assert.deepEqual(
    server.received,
    steps.flatMap(({ client }) => client ?? []),
  );
  return { server, chat };
}

for (const kind of KINDS) {
  describe(`recorded runs on the ${kind} server`, { concurrency: true }, () => {
    for (const [name, transcript] of Object.entries(TRANSCRIPTS)) {
      it(`gives the transcript of ${name}`, async (t) => {
        const { chat } = await play(t, kind, name);
        assert.deepEqual(chat.transcript(), transcript);
        assert.equal(chat.heard('done').length, 1);
      });
    }

    it('lets only the newer of two permissions be answered, and reconnects out of the hang', async (t) => {
      const { server, chat } = await play(t, kind, 'two-permissions');
      const [older, newer] = chat.reply().parts;
      assert.deepEqual([older.approval.status, newer.output], ['lost', '12 passed']);
      await chat.decide(older.approval.id, { type: 'approve' });
      await chat.perform({ type: 'reconnect' });
      assert.equal(server.received.filter(({ type }) => type === 'permission').length, 1);
      assert.deepEqual(outline(chat.getSnapshot().messages[1]), ['bash: skipped', 'bash: done', 'error: cutOff']);
    });

    it('queues a message for itself while the agent is busy', async (t) => {
      const { server, chat } = await connected(t, { kind, echo: false });
      const frames = recorded('chat-while-busy').flatMap(({ server }) =>
        /queue/i.test(JSON.stringify(server)) ? [] : (server ?? []),
      );
      await chat.say('First.');
      chat.send('Second.');
      await chat.get(...frames.slice(0, 4));
      assert.equal(server.received.length, 1);
      await chat.get(frames[4]);
      await until(() => server.received.length === 2);
      await chat.get(...frames.slice(5));
      assert.deepEqual(chat.transcript(), ['First.', 'Answer one.', 'Second.', 'Answer two.']);
    });
  });
}
