import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { parseInSlices } from '../../../src/transports/channel/parse-in-slices.ts';
import { until } from '../../support/until.ts';
import { END, join, recorded, serve, START, text, use, result } from './setup.ts';

async function withHistory(t, events, options = {}) {
  const server = await serve(t, { fixedSession: 'old', ...options });
  server.session('old', events);
  const chat = join(t, server);
  await chat.is('open');
  return { server, chat, loaded: () => until(() => chat.transcript().length) };
}

const TAX = [
  'Where is the tax rate set?',
  'reasoning: I should search first. | grep: done | read: done | read: done | In `tax.js`, line 1.',
];

describe('history', { concurrency: true }, () => {
  it('reads the stored shape', async (t) => {
    const { chat, loaded } = await withHistory(t, JSON.parse(readFileSync('test/runs/channel/stored-history.json')));
    await loaded();
    assert.deepEqual(chat.transcript(), TAX);
    const { parts, usage, status } = chat.reply();
    assert.deepEqual(
      [parts[3].args, usage, status],
      [{ file_path: '/srv/shop/rates.md' }, { input: 15830, output: 88 }, 'done'],
    );
    assert.match(parts[3].output, /no such file/);
    assert.deepEqual(chat.heard('done'), []);
  });

  it('reads socket frames, and offers no old permission', async (t) => {
    const frames = ['tools-over-three-rounds', 'permission-and-diff'].flatMap(recorded);
    const { chat, loaded } = await withHistory(t, [null, 7, ...frames.map((step) => step.client ?? step.server)]);
    await loaded();
    assert.equal(chat.transcript()[1], TAX[1].replace('read: done | In', 'read: failed | In'));
    assert.equal(chat.reply().parts[1].diff.path, '/srv/shop/tax.js');
    assert.ok(chat.reply().parts.every(({ approval }) => !approval));
  });

  it('marks a stored run with no end as cut off', async (t) => {
    const { chat, loaded } = await withHistory(t, [{ type: 'user_input', content: 'Go' }, text('Half')]);
    await loaded();
    assert.deepEqual(chat.transcript(), ['Go', 'Half | error: cutOff']);
  });

  const WORDS = Array.from({ length: 18 }, (_, index) => `w${index} `);
  const turn = (n) => [
    { type: 'user_input', content: `Q${n}` },
    START,
    use('a', 'read'),
    result('a', ''),
    ...WORDS.map(text),
    END,
  ];
  const turns = (count) => Array.from({ length: count }, (_, n) => turn(n)).flat();
  const transcriptOf = (count) =>
    Array.from({ length: count }, (_, n) => [`Q${n}`, `read: done | ${WORDS.join('')}`]).flat();

  for (const [paging, count, options] of [
    ['a raised limit', 400, { kind: 'extended' }],
    ['offsets', 400, { kind: 'spec' }],
    ['offsets, 50 at a time', 50, { kind: 'spec', maxLimit: 50 }],
    ['offsets from the newest', 20, { kind: 'spec', paging: 'newest', maxLimit: 50 }],
  ]) {
    it(`pages back by ${paging}, while the session grows, and keeps each id`, async (t) => {
      const { chat, loaded } = await withHistory(t, turns(count), options);
      await loaded();
      assert.ok(chat.getSnapshot().hasOlder);
      await chat.say('New');
      await chat.finished();
      while (chat.getSnapshot().hasOlder) {
        const before = chat.getSnapshot().messages;
        await Promise.all([chat.loadOlder(), chat.loadOlder()]);
        const after = chat.getSnapshot().messages.slice(-before.length);
        assert.deepEqual([after[0].id, after[0].parts.at(-1).id], [before[0].id, before[0].parts.at(-1).id]);
        assert.ok(after.every((message, index) => !index || message === before[index]));
      }
      assert.deepEqual(chat.transcript(), [...transcriptOf(count), 'New', 'You said: New']);
      assert.equal(new Set(chat.getSnapshot().messages.map(({ id }) => id)).size, count * 2 + 2);
    });
  }

  it('offers nothing older where the server gives only its last 50', async (t) => {
    const { chat, loaded } = await withHistory(t, turns(10), { kind: 'basic' });
    await loaded();
    assert.deepEqual(chat.transcript(), ['w15 w16 w17 ', ...transcriptOf(10).slice(-4)]);
    assert.ok(!chat.getSnapshot().hasOlder);
  });

  it('lets chat go ahead of a slow history, and doubles nothing', async (t) => {
    let answer;
    const { chat } = await withHistory(t, turns(1), { restGate: new Promise((resolve) => (answer = resolve)) });
    await chat.say('New');
    await chat.finished();
    answer();
    await until(() => chat.transcript().length > 2);
    assert.deepEqual(chat.transcript(), [...transcriptOf(1), 'New', 'You said: New']);
  });

  for (const rest of ['off', 'html', 'blocked']) {
    it(`is whole when REST is ${rest}`, async (t) => {
      const { chat } = await withHistory(t, turns(1), { rest });
      await chat.say('Hi');
      await chat.finished();
      assert.deepEqual([chat.transcript(), chat.heard('error')], [['Hi', 'You said: Hi'], []]);
    });
  }

  it('parses a long list in slices just as it would whole', async () => {
    const items = Array.from({ length: 9000 }, (_, n) => ({
      n,
      text: '"},{'.repeat(n % 40),
      rows: [{}, { a: {} }, {}],
    }));
    for (const json of [JSON.stringify(items), JSON.stringify(items, null, 1)]) {
      assert.deepEqual(await parseInSlices(json), items);
      await assert.rejects(parseInSlices(json.slice(0, -1)), SyntaxError);
    }
  });
});
