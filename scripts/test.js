// `npm test`: builds, then runs the checks in lanes side by side. Browsers spend much of their time waiting.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';

const LANES = [['test:browser'], ['test:node'], ['manifest:check', 'types', 'lint', 'format:check']];

const totals = { passed: 0, failed: 0 };
const failures = [];

/** Adds up the last lines of web-test-runner and of Node's runner. */
function count(output) {
  const [, passed = 0, failed = 0] =
    /^(\d+) passed, (\d+) failed$/m.exec(output) ?? /^ℹ pass (\d+)\nℹ fail (\d+)$/m.exec(output) ?? [];
  totals.passed += Number(passed);
  totals.failed += Number(failed);
}

/** Runs an npm script, and prints its output in one piece. Resolves to whether it passed. */
async function run(script) {
  const start = performance.now();
  const child = spawn(`npm run -s ${script}`, { shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => chunks.push(chunk));
  const [status] = await once(child, 'close');
  const output = stripVTControlCharacters(Buffer.concat(chunks).toString()).trim();
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`${output && `${output}\n`}${status === 0 ? '✔' : '✖'} npm run ${script} (${seconds} s)`);
  count(output);
  if (status !== 0) failures.push(script);
  return status === 0;
}

if (await run('build')) {
  await Promise.all(
    LANES.map(async (scripts) => {
      for (const script of scripts) await run(script);
    }),
  );
}
console.log(`\n${totals.passed} passed, ${totals.failed} failed`);
if (failures.length) {
  console.error(`These steps failed: ${failures.join(', ')}.`);
  process.exitCode = 1;
}
