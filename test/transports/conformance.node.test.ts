// What every transport must do, whatever its wire looks like.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { textOf } from '../../src/headless.ts';
import { until } from '../support/until.ts';
import { channelAgent } from './support/channel-agent.ts';
import { DIALECTS } from './support/dialects.ts';
import { docsExample } from './support/docs-example.ts';
import { httpAgent, outline } from './support/http-agent.ts';

const AGENTS = {
  ...Object.fromEntries(Object.entries(DIALECTS).map(([name, dialect]) => [name, httpAgent(dialect)])),
  channel: channelAgent,
  "the docs' example": httpAgent(docsExample),
};

const said = (chat) => chat.getSnapshot().messages.map(({ parts }) => textOf(parts));

for (const [name, agent] of Object.entries(AGENTS)) {
  async function asked(t) {
    const session = await agent.start(t);
    session.chat.send('Hi');
    return { ...session, first: await session.turn() };
  }

  describe(name, () => {
    test('a reply streams, and its run ends once', async (t) => {
      const { chat, first } = await asked(t);
      assert.equal(first.prompt, 'Hi');
      first.text('茶🍵');
      await until(() => chat.reply().parts.length);
      assert.deepEqual([chat.reply().status, outline(chat.reply())], ['streaming', ['茶🍵']]);
      first.text(' time');
      first.end();
      const reply = await chat.finished();
      assert.deepEqual([reply.status, outline(reply), chat.heard('done').length], ['done', ['茶🍵 time'], 1]);
    });

    test('text, a tool and text keep their order, and the next turn follows', async (t) => {
      const { chat, first, turn } = await asked(t);
      first.text('Looking.');
      first.call('c1', 'find', '{"id":9007199254740993}');
      first.result('c1', '{"found":true}');
      first.text('Here.');
      first.end();
      const reply = await chat.finished();
      assert.deepEqual(outline(reply), ['Looking.', 'find:done', 'Here.']);
      assert.match(reply.parts[1].argsText, /9007199254740993/);
      assert.match(JSON.stringify(reply.parts[1].output), /found\W+true/);
      chat.send('Thanks');
      assert.equal((await turn()).prompt, 'Thanks');
    });

    test('a message sent during a run waits for it', async (t) => {
      const { chat, first, turn, turns } = await asked(t);
      chat.send('And?');
      first.text('One');
      await until(() => chat.reply().parts.length);
      assert.equal(turns(), 1);
      first.end();
      const second = await turn();
      second.text('Two');
      second.end();
      await until(() => said(chat).length === 4);
      assert.deepEqual(said(chat), ['Hi', 'One', 'And?', 'Two']);
    });

    test('Stop keeps what came, closes the open call, and the chat goes on', async (t) => {
      const { chat, first, turn } = await asked(t);
      first.text('Half');
      first.call('c1', 'find', '{}');
      await until(() => chat.reply().parts[1]?.state === 'running');
      chat.stop();
      await first.stopped();
      const reply = await chat.finished();
      assert.deepEqual([reply.status, outline(reply)], ['stopped', ['Half', 'find:unknown']]);
      chat.send('Again');
      const second = await turn();
      second.text('Whole');
      second.end();
      assert.deepEqual(outline(await chat.finished()), ['Whole']);
      assert.deepEqual([chat.heard('done').length, chat.heard('error')], [2, []]);
    });

    test("a server's error fails the reply in its words, once", async (t) => {
      const { chat, first, turns } = await asked(t);
      first.fail('The model is down');
      assert.equal((await chat.finished()).status, 'failed');
      assert.deepEqual([chat.heard('error').length, chat.heard('done').length, turns()], [1, 1, 1]);
      assert.match(chat.heard('error')[0].message, /The model is down/);
    });

    test('a lost connection keeps the text, and marks it as cut off', async (t) => {
      const { chat, first, turns } = await asked(t);
      first.text('Half');
      await until(() => chat.reply().parts.length);
      first.cut();
      assert.deepEqual([outline(await chat.finished()), turns()], [['Half', 'cutOff'], 1]);
    });

    test('an event with no place in the chat reaches the host', async (t) => {
      const { chat, first } = await asked(t);
      first.custom('pin');
      first.text('One');
      first.end();
      assert.deepEqual(outline(await chat.finished()), ['One']);
      assert.equal(chat.heard('event').filter(({ data }) => data.value === 'pin').length, 1);
    });

    test('a new conversation gets nothing of the old one, whose connection is let go', async (t) => {
      const { chat, first } = await asked(t);
      first.text('Old');
      await until(() => chat.reply().parts.length);
      chat.clear();
      first.text('Late');
      await until(first.isReleased);
      assert.deepEqual([said(chat), chat.getSnapshot().live], [[], undefined]);
    });

    if (!agent.asks) return;

    for (const [type, parts] of [
      ['approve', ['pay:done', 'Noted.']],
      ['reject', ['pay:rejected', 'Noted.']],
    ]) {
      test(`a decision to ${type} arrives once, however often it is made`, async (t) => {
        const { chat, first, decisions } = await asked(t);
        first.call('c1', 'pay', '{}');
        first.ask([['a1', 'c1']]);
        const { approval } = await chat.asking();
        for (const made of [type, 'approve', 'reject']) chat.decide(approval.id, { type: made });
        const rest = await first.resumed(1);
        if (type === 'approve') rest.result('c1', '"paid"');
        rest.text('Noted.');
        rest.end();
        assert.deepEqual(outline(await chat.finished()), parts);
        assert.deepEqual(
          decisions().map(([, approved]) => approved),
          [type === 'approve'],
        );
      });
    }

    test('Stop at an approval rejects it, and approves nothing later', async (t) => {
      const { chat, first, turn, decisions } = await asked(t);
      first.call('c1', 'pay', '{}');
      first.ask([['a1', 'c1']]);
      const { approval } = await chat.asking();
      chat.stop();
      await first.stopped(1);
      assert.deepEqual(outline(await chat.finished()), ['pay:rejected']);
      await chat.decide(approval.id, { type: 'approve' });
      chat.send('Never mind');
      assert.equal((await turn()).prompt, 'Never mind');
      assert.ok(decisions().every(([, approved]) => !approved));
    });

    if (agent.asksOneAtATime) return;

    test('two decisions each arrive once, under their own ids', async (t) => {
      const { chat, first, decisions } = await asked(t);
      first.call('c1', 'pay', '{"sum":1}');
      first.call('c2', 'mail', '{}');
      first.ask([
        ['a1', 'c1'],
        ['a2', 'c2'],
      ]);
      await until(() => chat.heard('approval').length === 2);
      const [pay, mail] = chat.heard('approval').map(({ tool }) => tool.approval.id);
      for (const type of ['approve', 'approve', 'reject']) chat.decide(pay, { type });
      chat.decide(mail, { type: 'reject' });
      const rest = await first.resumed(2);
      rest.result('c1', '"paid"');
      rest.text('Paid.');
      rest.end();
      const reply = await chat.finished();
      assert.deepEqual(outline(reply), ['pay:done', 'mail:rejected', 'Paid.']);
      assert.deepEqual(decisions().sort(), [
        ['a1', true],
        ['a2', false],
      ]);
    });
  });
}
