// A reply comes out the same wherever its connection breaks or its page detaches. PROPERTY_RUNS sets the cases for each
// protocol, and PROPERTY_SEED the seed.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toolsOf } from '../../src/core/select.ts';
import { watched } from '../support/headless.ts';
import { frame } from '../support/exchanges.ts';
import { sleep, until } from '../support/until.ts';
import { DIALECTS } from './support/dialects.ts';
import { outline } from './support/http-agent.ts';
import { KeepingServer, KeptRun, provideOnlineEvent } from './support/keeping-server.ts';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 25);
const seed = Number(process.env.PROPERTY_SEED ?? 1);

const ARGS = '{"city":"茶🍵","id":9007199254740993}';
const PATIENCE_MS = 20_000;

const words = fc.array(fc.constantFrom('One', ' two', '茶🍵', '\n\n'), { minLength: 1, maxLength: 4 });
/** A round is some text, maybe a call, and then approvals with the visitor's answers to them. */
const round = fc.record({
  words,
  calls: fc.boolean(),
  answers: fc.array(fc.boolean(), { minLength: 1, maxLength: 2 }),
});
const fault = fc.record({
  kind: fc.constantFrom('break', 'break', 'detach', 'detach', 'none'),
  at: fc.nat(999).map((thousandths) => thousandths / 1000),
});
const scenario = fc.record({
  rounds: fc.array(round, { maxLength: 2 }),
  ending: words,
  faults: fc.array(fault, { minLength: 1, maxLength: 6 }),
});

/** What the server writes before, between and after the rounds of decisions, and the reply that this makes. */
function scriptOf(dialect, { rounds, ending }) {
  const segments = [''];
  const expected = [];
  const decisions = [];
  const write = (text) => segments.push(segments.pop() + text);
  const say = (pieces) => {
    write(pieces.map(dialect.text).join(''));
    expected.push(pieces.join(''));
  };
  const outcomeOf = (callId, approved) => {
    if (approved) return dialect.result(callId, '{}');
    return dialect.resumes ? '' : frame('wf:tool_result', { id: callId, ok: false, error: { code: 'rejected' } });
  };
  for (const [index, { words, calls, answers }] of rounds.entries()) {
    say([`Round ${index}:`, ...words]);
    if (calls || !dialect.ask) {
      write(dialect.call(`f${index}`, 'find', ARGS) + dialect.result(`f${index}`, '{}'));
      expected.push('find:done');
    }
    if (!dialect.ask) continue;
    const asked = answers.map((approved, n) => [`a${index}${n}`, `c${index}${n}`, approved]);
    write(asked.map(([, callId]) => dialect.call(callId, 'pay', ARGS)).join('') + dialect.ask(asked));
    segments.push(asked.map(([, callId, approved]) => outcomeOf(callId, approved)).join(''));
    expected.push(...answers.map((approved) => (approved ? 'pay:done' : 'pay:rejected')));
    decisions.push(asked.map(([id, , approved]) => [id, approved]));
  }
  say(['End:', ...ending]);
  write(dialect.end());
  return { segments, expected, decisions };
}

/** Answers a message with the first segment, and each whole round of decisions with the next. */
function agentFor(dialect, { segments, decisions }) {
  let run;
  let next = 0;
  let decided = 0;
  return (json, url) => {
    decided += dialect.decisions(json).length;
    if (decided < decisions.slice(0, next).flat().length) return undefined;
    const startsRun = url === '/chat';
    if (startsRun) {
      run = new KeptRun();
      run.write(dialect.start());
    }
    run.write(segments[next++]);
    run.isOver = dialect.resumes || next === segments.length;
    return startsRun ? run : undefined;
  };
}

/** Each part's text, or a call's arguments. */
const contentOf = (reply) => reply.parts.map((part) => part.text ?? part.argsText ?? part.code);

async function play(dialect, { faults, ...story }, goOnline) {
  const script = scriptOf(dialect, story);
  const answers = new Map(script.decisions.flat());
  const happenings = {
    break: (stream) => stream.error(new Error('Gone')),
    async detach() {
      // Long enough for what has arrived to be shown.
      await sleep(50);
      chat.disconnect();
      chat.connect();
    },
  };
  const planned = faults.map(({ kind, at }) => happenings[kind] && { at, happen: happenings[kind] });
  const server = new KeepingServer(agentFor(dialect, script), () => planned.shift());
  const chat = watched(dialect.transport({ endpoint: '/chat', resume: true, fetch: server.fetch }));
  const shown = [];
  chat.observe((change, before, { live }) => live && shown.push(contentOf(live)));

  chat.send('Go');
  const isOver = async () => {
    goOnline();
    const { approval } = toolsOf(chat.reply().parts).find((tool) => tool.approval?.status === 'open') ?? {};
    if (approval) await chat.decide(approval.id, { type: answers.get(approval.id) ? 'approve' : 'reject' });
    return !chat.getSnapshot().live;
  };
  await until(isOver, 'the reply to end', PATIENCE_MS).finally(() => chat.disconnect());

  assert.deepEqual([chat.reply().status, outline(chat.reply())], ['done', script.expected]);
  assert.equal(chat.getSnapshot().tree.length, 2);
  for (const [index, earlier] of shown.slice(0, -1).entries()) {
    const later = shown[index + 1];
    assert.ok(
      earlier.every((content, n) => later[n]?.startsWith(content)),
      `${earlier} shrank to ${later}`,
    );
  }
  const posts = server.requests.filter(({ method }) => method === 'POST');
  assert.deepEqual(
    posts.flatMap(({ json }) => dialect.decisions(json)),
    script.decisions.flat(),
  );
  assert.equal(posts.filter(({ url }) => url === '/chat').length, dialect.resumes ? script.segments.length : 1);
  assert.equal(chat.heard('approval').length, answers.size);
  const texts = chat.heard('event').filter(({ data }) => JSON.stringify(data).includes('End:'));
  assert.equal(texts.length, 1, 'the host hears an event twice, or never');
  return server.requests.length - posts.length;
}

for (const [protocol, dialect] of Object.entries(DIALECTS)) {
  test(`${protocol} gives the whole reply once, wherever the connection breaks or the page detaches`, async (t) => {
    const goOnline = provideOnlineEvent(t);
    let resumes = 0;
    const property = fc.asyncProperty(scenario, async (sample) => {
      resumes += await play(dialect, sample, goOnline);
    });
    await fc.assert(property, { numRuns, seed, includeErrorInReport: true, endOnFailure: true });
    assert.ok(resumes > numRuns / 2, 'the scenarios reach too little');
    t.diagnostic(`${numRuns} cases, ${resumes} resumes`);
  });
}
