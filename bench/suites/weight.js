// What a visitor downloads.
import { launch } from '../harness/browser.js';
import { atMost, table } from '../harness/report.js';
import { BUDGETS, COLOURS, listFiles, scales, total } from '../harness/weigh.js';

export const works = ['bytes'];

export async function run(bench) {
  if (!bench.chosen(works).length) return;
  const browser = await launch();
  for (const [work, weigh] of Object.entries(scales({ browser, widget: bench.widget }))) {
    await bench.note({ work }, () =>
      weigh().then((files) => ({ kB: total(files), count: Object.keys(files).length, files })),
    );
  }
  await browser.close();
}

export function report({ result }) {
  const rows = [...Object.keys(BUDGETS), COLOURS].flatMap((work) => {
    const { files } = result({ work }) ?? {};
    return files ? [[work, total(files).toFixed(2), listFiles(files)]] : [];
  });
  return {
    text: [
      'Gzipped kB that the browser fetched. A conversation has Markdown, a tool and, except over' +
        ' openai, an approval.',
      table(['', 'kB', 'files'], rows),
    ],
    targets: Object.entries(BUDGETS).flatMap(([work, { kB, files }]) => [
      atMost(work, result({ work })?.kB, kB, 'kB'),
      files && atMost(work, result({ work })?.count, files, 'files'),
    ]),
  };
}
