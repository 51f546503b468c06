// What a visitor downloads.
import { launch } from '../harness/browser.js';
import { atMost, table } from '../harness/report.js';
import { BUDGETS, listFiles, scales, total } from '../harness/weigh.js';

export const works = ['bytes'];

export async function run(bench) {
  if (!bench.chosen(works).length) return;
  const browser = await launch();
  for (const [work, weigh] of Object.entries(scales({ browser, widget: bench.widget }))) {
    await bench.note({ work }, () => weigh().then((files) => ({ kB: total(files), files })));
  }
  await browser.close();
}

export function report({ result }) {
  const rows = [...Object.keys(BUDGETS), 'the channel transport'].flatMap((work) => {
    const { files } = result({ work }) ?? {};
    return files ? [[work, total(files).toFixed(2), listFiles(files)]] : [];
  });
  return {
    text: [
      "Gzipped kB that the browser fetched. A transport's figure leaves out what all four HTTP transports share.",
      table(['', 'kB', 'files'], rows),
    ],
    targets: Object.entries(BUDGETS).map(([work, budget]) => atMost(work, result({ work })?.kB, budget, 'kB')),
  };
}
