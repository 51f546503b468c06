import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { CONTESTANTS } from './contestants.js';
import { parsePace } from './harness/reply.js';

const usage = (suites) => `Usage: npm run bench -- [suite...] [options]

Suites, and the workloads of each (default: all):
${Object.entries(suites)
  .map(([name, { works }]) => `  ${name.padEnd(11)}${works.join(', ')}`)
  .join('\n')}

  --who a,b     only these contestants
  --work a,b    only these workloads
  --kind a,b    only these kinds of run: cost, lag, quarters, whole, empty
  --runs N      times to repeat each run (default: 3 for short runs, 1 for long ones)
  --seed N      changes the text (default: 1)
  --pace T/MS   T tokens every MS milliseconds (default: 2/4, which is 500 a second)
  --scale X     multiplies the counts of the history, agent, large, storage and soak suites (default: 1)
  --widget DIR  measures this copy of dist/browser, and builds nothing (React and Vue use dist/lib as it is)
  --no-build    measures dist/browser as it is
  --out FILE    where runs are appended (default: bench/runs.jsonl)
  --report      runs nothing, and prints the latest results for this seed, pace and scale`;

const STRINGS = ['who', 'work', 'kind', 'runs', 'seed', 'pace', 'scale', 'widget', 'out'];
const FLAGS = ['no-build', 'report', 'help'];

function read(suites) {
  const options = Object.fromEntries([
    ...STRINGS.map((name) => [name, { type: 'string' }]),
    ...FLAGS.map((name) => [name, { type: 'boolean' }]),
  ]);
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) {
    console.log(usage(suites));
    process.exit();
  }
  const positive = (name) => {
    if (values[name] !== undefined && !(values[name] > 0)) throw new Error(`--${name} takes a number above 0.`);
    return values[name] && Number(values[name]);
  };
  const known = (what, names, all) => {
    const unknown = names?.find((name) => !all.includes(name));
    if (unknown !== undefined) throw new Error(`There is no ${what} "${unknown}".`);
    return names;
  };
  const { pace = '2/4' } = values;
  parsePace(pace);
  return {
    suites: known('suite', positionals.length ? positionals : Object.keys(suites), Object.keys(suites)),
    works: known(
      'workload',
      values.work?.split(','),
      Object.values(suites).flatMap(({ works }) => works),
    ),
    who: known('contestant', values.who?.split(','), CONTESTANTS),
    kinds: known('kind', values.kind?.split(','), ['cost', 'lag', 'quarters', 'whole', 'empty']),
    runs: positive('runs'),
    settings: { seed: positive('seed') ?? 1, scale: positive('scale') ?? 1, pace },
    widget: resolve(values.widget ?? join(import.meta.dirname, '../dist/browser')),
    build: !values.widget && !values['no-build'],
    out: resolve(values.out ?? join(import.meta.dirname, 'runs.jsonl')),
    reportOnly: values.report,
  };
}

export function readOptions(suites) {
  try {
    return read(suites);
  } catch (error) {
    console.error(`${error.message}\n\n${usage(suites)}`);
    process.exit(2);
  }
}
