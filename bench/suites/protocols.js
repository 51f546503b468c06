// The same 40 kB reply by every other road: another protocol, a framework's component, the console.
import { Reply } from '../harness/reply.js';
import { atMost, cpuCell, figure, number, table } from '../harness/report.js';
import { replyText } from '../workloads.js';

const ROADS = {
  wf: {},
  channel: { protocol: 'channel', against: 'wf' },
  'ag-ui': { protocol: 'ag-ui', against: 'wf' },
  'ai-sdk': { protocol: 'ai-sdk', against: 'wf' },
  openai: { protocol: 'openai', against: 'wf' },
  react: { who: 'react', against: 'wf' },
  vue: { who: 'vue', against: 'wf' },
  // Wide enough for the console's sidebar, and the chat gets the same box.
  'wide-channel': { protocol: 'channel', width: 1100 },
  console: { who: 'wf-console', protocol: 'channel', width: 1100, against: 'wide-channel' },
};
export const works = Object.keys(ROADS);

export async function run(bench) {
  const text = replyText('mixed40k', bench.seed);
  const withBaselines = new Set(bench.chosen(works).flatMap((work) => [ROADS[work].against ?? work, work]));
  for (let round = 0; round < bench.rounds(1); round++) {
    for (const work of withBaselines) {
      const { who, protocol, width } = ROADS[work];
      const measure = (stage) => stage.warmUp().then(() => stage.stream(new Reply(text, bench.pace)));
      await bench.record({ work, who }, measure, { protocol, width });
    }
  }
}

export function report({ result, measured }) {
  const of = (work) => result({ work, who: ROADS[work].who });
  const rows = measured(works).map((work) => [work, cpuCell(of(work)), number(of(work)?.longest)]);
  return {
    text: [
      'The mixed40k reply, into a warm page. The console and wide-channel, which is `<wf-chat>`, are 1,100 px wide.',
      table(['', 'CPU ms', 'longest task'], rows),
    ],
    targets: measured(works).map((work) => {
      const { against } = ROADS[work];
      return against && atMost(`${work} against ${against}`, figure(of(work)) / figure(of(against)), 1.2, '×');
    }),
  };
}
