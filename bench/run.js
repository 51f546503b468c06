// `npm run bench`: runs the suites, and prints each measure beside its target. Progress goes to standard error.
import { cpus, loadavg, totalmem, type } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { AGENT_PEER, PEERS } from './contestants.js';
import { launch } from './harness/browser.js';
import { buildAdapter, buildWidget, prepare } from './harness/prepare.js';
import { number, targetTable } from './harness/report.js';
import { appendRun, latestRuns, summarise } from './harness/results.js';
import { withStage } from './harness/stage.js';
import { readOptions } from './options.js';
import * as agent from './suites/agent.js';
import * as cold from './suites/cold.js';
import * as history from './suites/history.js';
import * as large from './suites/large.js';
import * as protocols from './suites/protocols.js';
import * as shapes from './suites/shapes.js';
import * as soak from './suites/soak.js';
import * as storage from './suites/storage.js';
import * as stream from './suites/stream.js';
import * as weight from './suites/weight.js';

const SUITES = { stream, shapes, history, agent, cold, weight, protocols, large, storage, soak };

const options = readOptions(SUITES);
const { settings, widget } = options;
const chosen = (works) => works.filter((work) => options.works?.includes(work) ?? true);
const scaled = (count) => Math.ceil(count * settings.scale);
const nameOf = ({ suite, work, who, kind }) => [suite, work, who, kind].filter(Boolean).join(' ');

async function describeMachine() {
  const browser = await launch();
  const version = await browser.version().finally(() => browser.close());
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${cpus().length} × ${cpus()[0].model.trim()}, ${memory}, ${type()}, headless ${version}, Node ${process.versions.node}`;
}

/** What a suite works with. */
function benchFor(suite, occasion) {
  async function note({ work, who = 'wf-chat', kind }, measure) {
    if (options.who?.includes(who) === false || options.kinds?.includes(kind ?? 'cost') === false) return;
    const load = loadavg()[0];
    const result = await measure(who).catch((error) => ({ error: error.message }));
    const run = { suite, work, who, kind, result, load, settings, ...occasion };
    appendRun(options.out, run);
    const figures = Object.entries(result).filter(([, value]) => typeof value !== 'object');
    console.error(`${nameOf(run)}: ${figures.map(([name, value]) => `${name} ${number(value) || value}`).join('; ')}`);
    return result;
  }
  return {
    ...settings,
    widget,
    chosen,
    scaled,
    rounds: (usual) => options.runs ?? usual,
    /** Runs `measure` and keeps its result, unless the command line left that run out. */
    note,
    /** The same, giving `measure` a stage that is set up as `setup` says. */
    record: (what, measure, setup) =>
      note(what, (who) => buildAdapter(who).then(() => withStage({ who, widget, ...setup }, measure))),
  };
}

/** Returns whether every run of ours finished and met its targets. */
function printReport() {
  const all = latestRuns(
    options.out,
    (run) => options.suites.includes(run.suite) && isDeepStrictEqual(run.settings, settings),
  );
  const distinct = (name) => [...new Set(all.map((run) => run[name]))].sort();
  const print = (text) => text && console.log(`${text}\n`);
  print('# Benchmarks');
  print(`${distinct('machine').join('; ')}. Seed ${settings.seed}. Run at ${distinct('started').join(', ')}.`);
  const load = Math.max(...all.map((run) => run.load));
  if (load > cpus().length * 1.5)
    print(`**The machine was busy (load ${number(load)}).** A starved page drops frames and looks cheap.`);
  const verdicts = [];
  for (const suite of options.suites) {
    const runs = all.filter((run) => run.suite === suite);
    if (!runs.length) continue;
    const measured = (works) => chosen(works).filter((work) => runs.some((run) => run.work === work));
    const { text, targets } = SUITES[suite].report({
      ...settings,
      scaled,
      measured,
      result: (what) => summarise(runs, what),
    });
    [`## ${suite}`, ...text, targetTable(targets.filter(Boolean))].forEach(print);
    verdicts.push(...targets.filter(Boolean).map(({ verdict }) => verdict));
  }
  const isPeer = (who) => who === AGENT_PEER || PEERS.includes(who);
  const unfinished = all.filter(({ who, result }) => result.error || (result.over && !isPeer(who)));
  print(unfinished.map((run) => `- **Failed:** ${nameOf(run)}: ${run.result.error ?? 'out of time'}`).join('\n'));
  const met = verdicts.filter((verdict) => verdict === 'met').length;
  if (verdicts.length) print(`${met} of ${verdicts.length} targets met.`);
  // A suite may have figures and no targets.
  const hasResults = verdicts.length ? met > 0 : all.length > 0;
  return hasResults && !unfinished.length && !verdicts.some((verdict) => verdict.includes('missed'));
}

if (!options.reportOnly) {
  if (options.build) buildWidget();
  await prepare();
  const occasion = { started: new Date().toISOString().replace(/\.\d+/, ''), machine: await describeMachine() };
  for (const suite of options.suites) await SUITES[suite].run(benchFor(suite, occasion));
}
process.exitCode = printReport() ? 0 : 1;
