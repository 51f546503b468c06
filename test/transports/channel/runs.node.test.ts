import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { saying } from '../../support/channel-server.ts';
import { until } from '../../support/until.ts';
import { connected, END, FLUSH, outline, result, START, status, text, thinking, use } from './setup.ts';

async function asked(t, kind = 'extended') {
  const { server, chat } = await connected(t, { kind, echo: false, silent: true });
  await chat.say('Go');
  return { server, chat };
}

const permission = (toolName, input = {}) => ({ type: 'permission', toolName, input });
const diff = (id, filePath, diffLines = []) => ({ type: 'diff', id, filePath, diffLines });

describe('runs', { concurrency: true }, () => {
  it('takes repeated thinking as the answer in a round with no tool', async (t) => {
    const { chat } = await asked(t);
    await chat.get(START, thinking('It is 4.'), text('It is 4.'), FLUSH, END);
    assert.deepEqual(outline(chat.reply()), ['reasoning: It is 4.', 'It is 4.']);
  });

  it('keeps an answer that only starts like the thinking', async (t) => {
    const { chat } = await asked(t);
    await chat.get(START, thinking('Yes'), use('a', 'read'), result('a', ''), text('Yes'), text(', it is.'), END);
    assert.deepEqual(outline(chat.reply()), ['reasoning: Yes', 'read: done', 'Yes, it is.']);
  });

  it('matches results by empty, reused and unknown ids', async (t) => {
    const { chat } = await asked(t);
    await chat.get(START, use('', 'a'), use('', 'b'), use('x', 'c'), use('x', 'd'));
    await chat.get(result('x', 'D'), result('', 'A'), diff('', 'of-a'), result('x', 'C'), diff('x', 'of-c'));
    await chat.get(result('', 'B'), result('x', 'alone'), END);
    assert.deepEqual(
      chat.reply().parts.map(({ name, output, diff }) => [name, output, diff?.path]),
      [
        ['a', 'A', 'of-a'],
        ['b', 'B', undefined],
        ['c', 'C', 'of-c'],
        ['d', 'D', undefined],
        ['', 'alone', undefined],
      ],
    );
  });

  it('reads a cut diff as truncated, and keeps every diff of a call', async (t) => {
    const { chat } = await asked(t);
    const rows = [
      { kind: 'header', text: '--- a/x' },
      { kind: 'strange', text: 'one\r', oldLine: 1, newLine: 1 },
      null,
      { kind: 'context', text: '… 还有 80 行（折叠）' },
    ];
    await chat.get(START, use('a', 'edit'), result('a', ''), diff('a', 'x', rows), diff('a', 'y'), END);
    const [first, second] = chat.reply().parts;
    const lines = [{ kind: 'context', text: 'one', oldLine: 1, newLine: 1 }];
    assert.deepEqual(first.diff, { path: 'x', lines, truncated: true });
    assert.deepEqual([second.name, second.diff.path], ['edit', 'y']);
  });

  it('shows a permission’s whole input, unrounded, and sends "always"', async (t) => {
    const { server, chat } = await asked(t);
    await chat.get(START, use('a', 'pay'), '{"type":"permission","toolName":"pay","input":{"to":9007199254740993}}');
    const { argsText, approval } = await chat.asking();
    assert.equal(argsText, '{"to":9007199254740993}');
    await Promise.all([chat.decide(approval.id, { type: 'always' }), chat.decide(approval.id, { type: 'reject' })]);
    await chat.get(result('a', 'paid'), END);
    await until(() => server.received.length > 1);
    assert.deepEqual(server.received.slice(1), [{ type: 'permission', result: 'always' }]);
  });

  it('answers "no" before it stops', async (t) => {
    const { server, chat } = await asked(t);
    await chat.get(START, use('a', 'bash'), permission('bash'));
    chat.stop();
    await until(() => server.received.length === 3);
    assert.deepEqual(server.received.slice(1), [{ type: 'permission', result: 'no' }, { type: 'stop' }]);
    await chat.get({ ...result('a', 'Permission denied by user'), isError: true });
    assert.deepEqual(outline(chat.reply()), ['bash: rejected']);
  });

  it('says so when Stop goes unanswered, and keeps showing the run', async (t) => {
    const { chat } = await asked(t);
    await chat.get(START, use('a', 'bash'));
    chat.stop();
    assert.equal(chat.getSnapshot().activity, 'stopping');
    await until(() => outline(chat.reply()).includes('notice: stopIgnored'));
    chat.stop();
    await chat.get(result('a', 'ok'), START, text('Done'));
    assert.deepEqual(outline(chat.getSnapshot().live), ['bash: done', 'notice: stopIgnored', 'Done']);
  });

  it('lets a second Stop end a run of which the server gave no sign', async (t) => {
    const { chat } = await asked(t);
    chat.stop();
    await until(() => outline(chat.reply()).includes('notice: stopIgnored'));
    chat.stop();
    assert.equal(chat.reply().status, 'stopped');
  });

  for (const [when, before, after] of [
    ['before the next run starts', [text('late'), FLUSH, END], []],
    ['after the next run starts', [], [FLUSH, END]],
    ['never', [], []],
  ]) {
    it(`keeps the next run whole when a stopped run’s last frames come ${when}`, async (t) => {
      const { chat } = await asked(t);
      await chat.get(START, text('One'));
      chat.stop();
      await chat.get({ type: 'interrupt' });
      await chat.say('Again');
      await chat.get(...before, START, ...after, text('Two'), FLUSH, END);
      assert.deepEqual(chat.transcript(), ['Go', 'One', 'Again', 'Two']);
      assert.equal(chat.heard('done').length, 2);
    });
  }

  it('ends a run of the server’s own at the first flush without a tool, and queues behind it', async (t) => {
    const { server, chat } = await connected(t, { echo: false });
    await chat.get(status('[Scheduled Task] backup'), START, use('a', 'bash'), result('a', ''), text('Ran.'), FLUSH);
    chat.send('Hi');
    await chat.get(START, text('All good.'));
    assert.deepEqual(server.received, []);
    await chat.get(FLUSH);
    await until(() => server.received.length);
    await chat.get(...saying('Hello'));
    const transcript = ['notice: [Scheduled Task] backup', 'bash: done | Ran. | All good.', 'Hi', 'Hello'];
    assert.deepEqual(chat.transcript(), transcript);
  });

  it('never shows compression tokens as prose', async (t) => {
    const { chat } = await asked(t);
    await chat.get(START, status('compress-start'));
    assert.equal(chat.getSnapshot().activity, 'compressing');
    await chat.get(
      status('compress-end'),
      status('compress-result:9000:2000'),
      status('Disk full', 'error'),
      text('Hi'),
    );
    assert.equal(chat.getSnapshot().activity, undefined);
    assert.deepEqual(outline(chat.reply()), ['notice: compressed', 'notice: Disk full', 'Hi']);
  });

  it('takes zero for an unknown figure', async (t) => {
    const { chat } = await asked(t);
    await chat.get(START, { ...END, tokensUsed: 50, maxContextTokens: 900, cacheHitRate: 0, workflowName: 'ship' });
    const figures = ({ contextUsed, contextLimit, cacheHitRate, workflow } = chat.getSnapshot().session) => [
      contextUsed,
      contextLimit,
      cacheHitRate,
      workflow,
    ];
    assert.deepEqual(figures(), [50, 900, 0, 'ship']);
    await chat.get({ ...END, tokensUsed: 0, cacheHitRate: null, workflowName: null });
    assert.deepEqual(figures(), [undefined, 900, undefined, undefined]);
  });

  it('gives images words to travel with, and text files as text', async (t) => {
    const { server, chat } = await connected(t);
    const image = { type: 'attachment', name: 'cat.png', mediaType: 'image/png', url: 'data:image/png;base64,QUJD' };
    await chat.say('', [image]);
    await chat.say('Read', [{ type: 'attachment', name: 'a.txt', mediaType: 'text/plain', text: 'hi' }]);
    assert.deepEqual(server.received, [
      { type: 'chat', content: '[Image: cat.png]', images: [{ data: 'QUJD', media_type: 'image/png' }] },
      { type: 'chat', content: 'a.txt:\n```\nhi\n```\n\nRead' },
    ]);
  });

  it('skips what it cannot read, with one notice, and exposes every frame', async (t) => {
    const { chat } = await asked(t);
    const bad = ['{oops', 'null', '[]', Uint8Array.of(1, 2), { type: 'text' }, { type: 'tool_use' }, { type: 'diff' }];
    await chat.get(START, ...bad, { type: 'new_thing' }, { type: 'status' }, text('Fine'), END);
    assert.deepEqual(outline(chat.reply()), ['notice: skipped', 'Fine']);
    assert.ok(chat.heard('event').some(({ name }) => name === 'new_thing'));
  });
});

it('refuses a frame past the limit, and keeps the run', async (t) => {
  const { server, chat } = await asked(t);
  server.send(START, text('x'.repeat(16_000_000)), text('On'), END);
  assert.deepEqual(outline(await chat.finished()), ['error: tooLarge', 'On']);
});

it('survives any frames, and never shows "undefined"', async (t) => {
  const types = 'turn_start flush interrupt text thinking tool_use tool_result diff permission status turn_info error';
  const keys = 'content id name inputSummary isError filePath diffLines toolName input message level turnCount';
  const value = fc.oneof(fc.constantFrom('', 'a', 'b', 'error', null, [{}], [{ kind: 'add' }]), fc.jsonValue());
  const fields = Object.fromEntries(keys.split(' ').map((key) => [key, value]));
  const frame = fc.record({ type: fc.constantFrom(...types.split(' ')), ...fields }, { requiredKeys: ['type'] });
  const { server, chat } = await asked(t);
  await chat.get(...fc.sample(frame, { seed: 3, numRuns: 1500 }), START, text('.'), END);
  assert.doesNotMatch(JSON.stringify(chat.getSnapshot()), /undefined|\[object/);
  server.echo = true;
  await chat.say('Still there?');
  assert.deepEqual(outline(await chat.finished()), ['You said: Still there?']);
});
