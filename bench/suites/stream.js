// One reply, streamed through each contestant.
import { PEERS } from '../contestants.js';
import { measureLag } from '../harness/lag.js';
import { parsePace, Reply } from '../harness/reply.js';
import { atLeast, atMost, best, cpuCell, figure, number, table } from '../harness/report.js';
import { END, replyText, wordsOf } from '../workloads.js';

const CONTESTANTS = ['wf-chat', 'floor', ...PEERS];
const SLOW = 'slow4k';
const SLOW_PACE = '1/16';
export const works = ['mixed4k', 'mixed40k', 'code40k', 'table400', 'list500', SLOW];

export async function run(bench) {
  for (const work of bench.chosen(works)) {
    const text = replyText(work === SLOW ? 'mixed4k' : work, bench.seed);
    const reply = (options) => new Reply(text, work === SLOW ? SLOW_PACE : bench.pace, options);
    for (let round = 0; round < bench.rounds(work === 'mixed4k' ? 3 : 1); round++) {
      // A peer that has used more than another needed in all cannot be the best, so it is stopped there.
      let leastCpu = Infinity;
      for (const who of CONTESTANTS) {
        const result = await bench.record({ work, who }, (stage) => cost(stage, reply(), leastCpu));
        if (PEERS.includes(who)) leastCpu = Math.min(leastCpu, result?.cpu ?? Infinity);
      }
    }
    // A model takes a moment to begin, in which a cold page fetches its Markdown code.
    const watched = (stage) => smoothness(stage, reply({ waitMs: 300 }));
    await bench.record({ work, kind: 'lag' }, watched);
    if (work === 'mixed4k') await bench.record({ work, who: 'floor', kind: 'lag' }, watched);
    for (let round = 0; work === 'mixed40k' && round < bench.rounds(3); round++) {
      await bench.record({ work, kind: 'quarters' }, (stage) => quarters(stage, reply()));
    }
  }
}

async function cost(stage, reply, maxCpu) {
  await stage.open();
  const result = await stage.stream(reply, maxCpu);
  if (stage.who === 'wf-chat' && !result.over) await verifyDrawing(stage.page, reply.text);
  return result;
}

/** Ours must have done the whole job: real lists and tables, every keyword coloured, and the end in view. */
async function verifyDrawing(page, text) {
  const checks = [
    ['list items', /^- /gm, await page.probe('count', 'li')],
    ['table rows', /^\| \w/gm, await page.probe('count', 'tr')],
    ['coloured keywords', /\bconst /g, await page.probe('countColoured', 'const')],
  ];
  for (const [what, pattern, drawn] of checks) {
    const written = text.match(pattern)?.length ?? 0;
    if (drawn !== written) throw new Error(`${drawn} of ${written} ${what} were drawn.`);
  }
  if (!(await page.probe('inView', END))) throw new Error('The view did not follow the reply.');
}

async function smoothness(stage, reply) {
  await stage.open();
  await stage.page.evaluate('void probe.watchUpdates()');
  await stage.ask(reply);
  await stage.verify(wordsOf(reply.text));
  return measureLag(reply, await stage.page.probe('updates'));
}

/** Loading and compiling would swell the first quarter, so the page is warm. The last pays for the ending. */
async function quarters(stage, reply) {
  const { page } = stage;
  await stage.warmUp();
  const marks = Promise.all([0, 0.25, 0.75].map((share) => reply.reached(share).then(() => page.cpu())));
  await stage.ask(reply);
  const end = await page.cpu();
  const [start, firstEnd, lastStart] = await marks;
  await stage.verify(wordsOf(reply.text));
  return { first: firstEnd - start, last: end - lastStart };
}

export function report({ result, measured, pace }) {
  const shown = measured(works);
  const cpu = CONTESTANTS.map((who) => [who, ...shown.map((work) => cpuCell(result({ work, who })))]);
  const parts = ['style', 'layout'].map((name) => [
    `wf-chat's ${name}`,
    ...shown.map((work) => number(result({ work })?.[name])),
  ]);
  const targets = shown.flatMap((work) => {
    const ours = result({ work });
    const peer = best(PEERS.map((who) => result({ work, who })));
    const floor = figure(result({ work, who: 'floor' }));
    const watched = result({ work, kind: 'lag' });
    return [
      atMost(`${work}: CPU against the best peer`, figure(ours) / peer, work === SLOW ? 1 / 2 : 1 / 3, '×'),
      work !== SLOW && atMost(`${work}: CPU against the floor`, figure(ours) / floor, 1.5, '×'),
      atMost(`${work}: longest task`, figure(ours, 'longest'), 16, 'ms'),
      atLeast(`${work}: text updates`, figure(watched, 'rate'), 20, 'a second'),
      atMost(`${work}: worst lag`, figure(watched, 'lag'), 100, 'ms'),
    ];
  });
  const split = result({ work: 'mixed40k', kind: 'quarters' });
  const growth = figure(split, 'last') / figure(split, 'first');
  const floorRate = result({ work: 'mixed4k', who: 'floor', kind: 'lag' })?.rate;
  return {
    text: [
      `Main-thread CPU in ms, at ${parsePace(pace).perSecond} tokens a second (${SLOW}: ${parsePace(SLOW_PACE).perSecond}).` +
        ' Only wf-chat highlights code. "Over" is a peer that was stopped, having lost to another or run out of time.' +
        (floorRate ? ` The floor updated ${number(floorRate)} times a second.` : ''),
      table(['', ...shown], [...cpu, ...parts]),
    ],
    targets: [...targets, split && atMost('mixed40k: last quarter against the first', growth, 1.2, '×')],
  };
}
