import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { until } from '../support/until.ts';
import { isAlive } from './client.ts';

/** Runs the command with only these variables, so that a developer's own model settings stay out. */
function start(t, env) {
  const child = spawn(process.execPath, ['--import', 'tsx', 'demo/server/main.ts'], { env });
  t.after(() => child.kill());
  const started = { child, output: '', closed: once(child, 'close') };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (started.output += data));
  return started;
}

test('the command prints its address, and leaves nothing behind on Ctrl+C', async (t) => {
  const main = start(t, { PORT: '0', WF_TOKEN: 'sesame', WF_PACE: '0' });
  const [, url, folder] = await until(() => /(http:\S+).*Files: (.+?)\n/s.exec(main.output), 'the address', 60000);
  assert.equal((await fetch(`${url}/api/status`)).status, 401);
  const body = JSON.stringify({ messages: [{ role: 'user', content: 'Start the watcher' }] });
  const response = await fetch(`${url}/api/chat`, {
    method: 'POST',
    body,
    headers: { Authorization: 'Bearer sesame' },
  });
  const pid = Number(/"pid":(\d+)/.exec(await response.text())[1]);
  assert.deepEqual([isAlive(pid), existsSync(folder)], [true, true]);
  main.child.kill('SIGINT');
  await main.closed;
  assert.deepEqual([isAlive(pid), existsSync(folder)], [false, false]);
});

test('half a model setting is refused by name', async (t) => {
  const main = start(t, { PORT: '0', OPENAI_MODEL: 'some-model' });
  assert.equal((await main.closed)[0], 1);
  assert.match(main.output, /Set both OPENAI_BASE_URL and OPENAI_MODEL/);
});
