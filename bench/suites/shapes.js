// Replies of awkward shapes, and text that is made to hurt.
import { parsePace, Reply } from '../harness/reply.js';
import { atMost, cpuCell, figure, number, table } from '../harness/report.js';
import { replyText } from '../workloads.js';

const BASELINE = 'mixed40k';
const SHAPES = ['mixed400k', 'paragraph40k', 'chinese40k', 'nested40k'];
const HOSTILE = ['quotes5000', 'unclosed100k', 'lazy100k', 'dollars100k', 'line1m', 'unbroken1m'];
const HOSTILE_PIECES = 500;
export const works = [BASELINE, ...SHAPES, ...HOSTILE];

/** At the usual pace, the 400 kB reply alone would take 200 s. */
function hurried(pace) {
  const { tokens, everyMs } = parsePace(pace);
  return `${tokens * 4}/${everyMs}`;
}

export async function run(bench) {
  const shapes = bench.chosen([BASELINE, ...SHAPES]);
  for (const work of shapes.length ? new Set([BASELINE, ...shapes]) : []) {
    const text = replyText(work, bench.seed);
    for (let round = 0; round < bench.rounds(work === BASELINE ? 3 : 1); round++) {
      await bench.record({ work }, async (stage) => {
        await stage.warmUp();
        const result = await stage.stream(new Reply(text, hurried(bench.pace)));
        return { ...result, perKb: (result.cpu * 1000) / Buffer.byteLength(text) };
      });
    }
  }
  for (const work of bench.chosen(HOSTILE)) {
    const text = replyText(work, bench.seed);
    const inPieces = (count) => async (stage) => {
      await stage.open();
      return stage.stream(new Reply(text, '1/4', { tokenBytes: text.length / count }));
    };
    for (let round = 0; round < bench.rounds(1); round++) {
      await bench.record({ work }, inPieces(HOSTILE_PIECES));
      await bench.record({ work, kind: 'whole' }, inPieces(1));
    }
  }
}

export function report({ result, measured, pace }) {
  const perKb = (work) => figure(result({ work }), 'perKb');
  const longest = (work, kind) => figure(result({ work, kind }), 'longest');
  const rows = measured([BASELINE, ...SHAPES]).map((work) => [
    work,
    cpuCell(result({ work })),
    number(perKb(work)),
    number(longest(work)),
  ]);
  return {
    text: [
      `Each shape and ${BASELINE} stream into a warm page at ${parsePace(hurried(pace)).perSecond} tokens a second, four times` +
        ' the pace of the other suites. A token is about 4 bytes, in Chinese too.',
      table(['', 'CPU ms', 'ms per kB', 'longest task'], rows),
    ],
    targets: [
      ...measured(SHAPES).map((work) =>
        atMost(`${work}: CPU per kB against ${BASELINE}`, perKb(work) / perKb(BASELINE), 1.5, '×'),
      ),
      ...measured(HOSTILE).flatMap((work) => [
        atMost(`${work}, in ${HOSTILE_PIECES} pieces: longest task`, longest(work), 200, 'ms'),
        atMost(`${work}, all at once: longest task`, longest(work, 'whole'), 200, 'ms'),
      ]),
    ],
  };
}
