import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { it } from 'node:test';
import { launch, openPage, say, sees } from '../support/page.ts';
import { until } from '../support/until.ts';
import { env, freshClone, run } from './scratch.ts';

it('npm start, in a fresh clone, installs what it needs and serves a demo that answers', async (t) => {
  const clone = await freshClone();
  const options = { cwd: clone, env: { ...env, PORT: '0', WF_PACE: '0', OPENAI_BASE_URL: '', OPENAI_MODEL: '' } };
  const npm = spawn('npm', ['start'], { ...options, detached: true });
  const closed = once(npm, 'close');
  t.after(() => npm.exitCode === null && (process.kill(-npm.pid), closed));
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (chunk) => (output += chunk));
  const address = () => /demo is at (\S+)\s/.exec(output)?.[1];
  await until(() => address() || npm.exitCode !== null, 'npm start to serve', 600000);
  assert.ok(address(), output);

  const browser = await launch();
  t.after(() => browser.close());
  const page = await openPage(browser);
  await page.goto(address());
  await say(page, 'Where is the tax rate set?');
  await sees(page, 'The tax rate is');
  assert.deepEqual(page.problems, []);
  assert.equal(await run(clone, 'git', 'status', '--porcelain'), '');
});
