// Saved conversations: reopening a long one against a short one, and what one more message writes.
import { setTimeout as sleep } from 'node:timers/promises';
import { Reply } from '../harness/reply.js';
import { atMost, figure, number, table } from '../harness/report.js';
import { until } from '../harness/stage.js';
import { median } from '../harness/results.js';
import { json } from '../harness/server.js';
import { END, history, wordsOf } from '../workloads.js';

const ATTRIBUTES = { 'storage-key': 'bench' };
export const works = ['saved100', 'saved10000'];
const countOf = (work, scaled) => (work === 'saved100' ? 100 : scaled(10_000));

export async function run(bench) {
  for (const work of bench.chosen(works)) {
    const messages = history(countOf(work, bench.scaled), bench.seed);
    const routes = { '/saved': json(() => messages) };
    await bench.record({ work }, (stage) => saveAndReopen(stage, messages, bench.rounds(5)), { routes });
  }
}

async function saveAndReopen(stage, messages, rounds) {
  const { page } = stage;
  const holds = (count) => until(async () => (await page.probe('saved.countMessages')) === count, `${count} messages`);
  await stage.open(ATTRIBUTES);
  await page.probe('saved.load', '/saved');
  await until(async () => (await page.probe('saved.countRecords')) >= messages.length, 'the save');

  const times = [];
  let whole;
  for (let round = 0; round < rounds; round++) {
    await stage.visit();
    whole = await stage.measure(async () => {
      times.push(
        await page.probe('saved.reopen', { endpoint: '/stream', ...ATTRIBUTES }, `Turn${messages.length - 1}`),
      );
      await holds(messages.length);
    });
    await stage.verify(wordsOf(messages.at(-1).content));
  }

  await page.probe('saved.watchWrites');
  await stage.ask(new Reply(`${END}.`, '100/4'));
  await sleep(1000);
  const writes = await page.probe('saved.writes');
  await stage.visit();
  await page.probe('saved.reopen', ATTRIBUTES, END);
  await holds(messages.length + 2);
  return { ...whole, shown: median(times), ...writes };
}

export function report({ result, measured, scaled }) {
  const of = (work, name) => figure(result({ work }), name);
  const against = (name) => of('saved10000', name) / of('saved100', name);
  const rows = measured(works).map((work) => [
    number(countOf(work, scaled)),
    ...['shown', 'wall', 'longest', 'records', 'bytes'].map((name) => number(of(work, name))),
  ]);
  return {
    text: [
      'A reload shows the newest messages first and reads the rest behind them. One more question and answer is then saved.',
      table(
        [
          'saved messages',
          'ms until shown',
          'ms until all are read',
          'longest task',
          'records written',
          'bytes written',
        ],
        rows,
      ),
    ],
    targets: [
      atMost(`time until shown, ${number(scaled(10_000))} against 100`, against('shown'), 2, '×'),
      atMost('records written for one more question and answer', of('saved10000', 'records'), 20, ''),
      atMost('bytes written for it', of('saved10000', 'bytes'), 5000, ''),
    ],
  };
}
