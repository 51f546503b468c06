import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KEEP_MS, KeptRuns, MAX_KEPT } from '../../demo/server/wf/kept-runs.ts';
import { RunLog } from '../../demo/server/wf/run-log.ts';
import { until } from '../support/until.ts';
import { serve } from './client.ts';

/** Starts a kept run, and closes its connection once it asks for approval. */
async function leaveAtApproval(server, id = 'c/1') {
  const leaving = new AbortController();
  const run = await server.startRun('Write a note to notes.md', { id, signal: leaving.signal });
  const approval = await run.next('approval_request');
  leaving.abort();
  await run.ended;
  return { frames: run.frames, approve: () => server.post('/approve', { id: approval.id, decision: 'approved' }) };
}

const stream = (server) => server.request('GET', '/chat/c%2F1/stream');

test('a run with an id outlives its client, and replays from its start to any number of readers', async (t) => {
  const server = await serve(t);
  const { frames, approve } = await leaveAtApproval(server);
  const readers = [server.readRun(await stream(server)), server.readRun(await stream(server))];
  await readers[0].next('approval_request');
  assert.deepEqual(readers[0].frames, frames);
  assert.deepEqual(await approve(), { ok: true });
  await Promise.all(readers.map(({ ended }) => ended));
  assert.match(readers[0].text(), /I saved/);
  assert.deepEqual(readers[1].frames, readers[0].frames);
  assert.equal((await stream(server)).status, 204);
});

test('a run that finished with no client is given once', async (t) => {
  const server = await serve(t);
  await (await leaveAtApproval(server)).approve();
  await until(() => server.file('notes.md'));
  const reader = server.readRun(await stream(server));
  await reader.ended;
  assert.equal(reader.frames.at(-1).type, 'done');
  assert.equal((await stream(server)).status, 204);
});

test('a run that its first client read to the end is not kept', async (t) => {
  const server = await serve(t);
  const run = await server.startRun('Hello', { id: 'c/1' });
  await run.ended;
  assert.equal((await stream(server)).status, 204);
});

test('stop ends the run, its streams and its approval', async (t) => {
  const server = await serve(t);
  const { approve } = await leaveAtApproval(server);
  const reader = server.readRun(await stream(server));
  assert.equal((await server.request('POST', '/chat/c%2F1/stop')).status, 204);
  await reader.ended;
  assert.equal((await approve()).ok, false);
  assert.equal((await stream(server)).status, 204);
  assert.equal(server.file('notes.md'), undefined);
});

test('a new run takes the place of its conversation’s earlier one, and of no other', async (t) => {
  const server = await serve(t);
  const earlier = await leaveAtApproval(server);
  const other = await leaveAtApproval(server, 'c/2');
  const later = await leaveAtApproval(server);
  assert.equal((await earlier.approve()).ok, false);
  assert.equal((await other.approve()).ok, true);
  assert.equal((await later.approve()).ok, true);
});

const finishedRun = (size) => new RunLog(async (send) => send('wf:token', { text: 'x'.repeat(size) }));

test('a finished run expires', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const kept = new KeptRuns();
  await kept.keep('a', finishedRun(1));
  t.mock.timers.tick(KEEP_MS - 1);
  assert.ok(kept.get('a'));
  t.mock.timers.tick(1);
  assert.equal(kept.get('a'), undefined);
});

test('past the memory bound the oldest finished run goes, and never one under way', async (t) => {
  const kept = new KeptRuns();
  t.after(() => kept.dropAll());
  kept.keep('under way', new RunLog(() => new Promise(() => {})));
  await kept.keep('old', finishedRun(MAX_KEPT / 2));
  await kept.keep('new', finishedRun(MAX_KEPT / 2));
  assert.deepEqual(
    ['under way', 'old', 'new'].filter((id) => kept.get(id)),
    ['under way', 'new'],
  );
});
