// One long run of an agent: many tool calls, and then an answer.
import { setTimeout as sleep } from 'node:timers/promises';
import { agentRun, CALL_MS, QUESTION } from '../agent-workloads.js';
import { AGENT_PEER } from '../contestants.js';
import { cpuCell, figure, number, table } from '../harness/report.js';
import { Script } from '../harness/script.js';
import { END, wordsOf } from '../workloads.js';

const CONTESTANTS = ['wf-chat', AGENT_PEER];
const CALLS = { calls20: 20, calls200: 200, calls2000: 2000 };
export const works = Object.keys(CALLS);

const LOOK_MS = 1000;
const TYPING_MS = 1000;
/** How far a page may fall behind the stream. */
const PATIENCE_MS = 60_000;
/** Closing a run of many calls is work too. */
const SETTLE_MS = 500;

/** Every tenth of a run needs a call. */
const callsIn = (work, scaled) => Math.max(10, scaled(CALLS[work]));

export async function run(bench) {
  for (const work of bench.chosen(works)) {
    const measure = (stage) => cost(stage, callsIn(work, bench.scaled), bench.seed);
    for (let round = 0; round < bench.rounds(work === 'calls2000' ? 1 : 3); round++) {
      for (const who of CONTESTANTS) await bench.record({ work, who }, measure, { protocol: 'ai-sdk' });
    }
  }
}

async function cost(stage, calls, seed) {
  const { page, server } = stage;
  const { cues, answer } = agentRun(calls, seed);
  const script = new Script(cues);
  server.reply = script;

  async function cpuAfter(tenths) {
    await script.sent('finish-step', Math.round((calls * tenths) / 10));
    const cpu = await page.cpu();
    return { cpu, at: performance.now() };
  }

  /** CPU a call, by the clock: a page that nears `CALL_MS` is busy throughout, and falling behind. */
  async function cpuPerCallIn(tenth) {
    const [from, to] = await Promise.all([cpuAfter(tenth - 1), cpuAfter(tenth)]);
    return ((to.cpu - from.cpu) / (to.at - from.at)) * CALL_MS;
  }

  let tenths;
  async function sendAndRead() {
    const [second, last] = await Promise.all([
      cpuPerCallIn(2),
      cpuPerCallIn(10),
      script.sent('finish'),
      page.pressEnter(),
    ]);
    tenths = { secondTenth: second, lastTenth: last, growth: last / second };
    await stage.shows(END);
  }

  await stage.mount();
  await sleep(LOOK_MS);
  await page.probe('focus', 'textarea[aria-label=Message]');
  await page.type(QUESTION, TYPING_MS);
  const result = await stage.measure(sendAndRead, { maxMs: script.durationMs + PATIENCE_MS, settleMs: SETTLE_MS });
  if (result.over) return result;
  await stage.verify(wordsOf(answer));
  return { ...result, ...tenths, nodes: await page.probe('countNodes') };
}

export function report({ result, measured, scaled }) {
  const rows = measured(works).flatMap((work) =>
    CONTESTANTS.filter((who) => result({ work, who })).map((who) => {
      const run = result({ work, who });
      const figures = ['longest', 'nodes', 'secondTenth', 'lastTenth', 'growth'].map((name) => figure(run, name));
      return [number(callsIn(work, scaled)), who, cpuCell(run), ...figures.map(number)];
    }),
  );
  return {
    text: [
      `Tool calls at ${1000 / CALL_MS} a second. A tenth's figure is its CPU in ms a call, and ${CALL_MS} is a main` +
        ' thread that never rests.',
      table(
        ['calls', '', 'CPU ms', 'longest task', 'DOM nodes', 'second tenth', 'last tenth', 'last against second'],
        rows,
      ),
    ],
    targets: [],
  };
}
