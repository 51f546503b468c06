// Every run is a line of JSON in one file, so that a report can be printed later.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';

export const appendRun = (file, run) => appendFileSync(file, `${JSON.stringify(run)}\n`);

/** For each thing that was measured, the runs of the last command that measured it. */
export function latestRuns(file, wanted) {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  const runs = lines.map((line) => JSON.parse(line)).filter(wanted);
  const key = ({ suite, work, who, kind }) => [suite, work, who, kind].join();
  const latest = new Map(runs.map((run) => [key(run), run.started]));
  return runs.filter((run) => run.started === latest.get(key(run)));
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The runs of one thing as one result, with the median of each figure. One failed run fails it. */
export function summarise(runs, { work, who = 'wf-chat', kind }) {
  const results = runs
    .filter((run) => run.work === work && run.who === who && run.kind === kind)
    .map(({ result }) => result);
  const failed = results.find(({ error }) => error);
  if (failed || !results.length) return failed;
  const summary = Object.assign({}, ...results);
  for (const name of Object.keys(summary).filter((name) => typeof summary[name] === 'number')) {
    summary[name] = median(results.flatMap((result) => result[name] ?? []));
  }
  return summary;
}
