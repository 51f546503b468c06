import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from '../support/until.ts';
import { isAlive, serve } from './client.ts';

test('events page back from the newest to the start of the session', async (t) => {
  const server = await serve(t);
  const client = await server.connect();
  await client.chat('Write a long answer');
  const page = (query) => server.get(`/sessions/${client.id}/events?${query}`);
  const events = [];
  while (events[0]?.type !== 'session_start') events.unshift(...(await page(`offset=${events.length}&limit=100`)));
  assert.deepEqual(events, await page('limit=100000'));
  assert.equal(
    events.reduce((text, event) => text + (event.type === 'text' ? event.content : ''), ''),
    client.text(),
  );
  assert.deepEqual(await page(''), events.slice(-50));
  assert.deepEqual(await page(`offset=${events.length + 5}`), []);
  assert.match((await page('limit=-1')).error, /at limit/);
});

test('a session whose page left without using it is not listed', async (t) => {
  const server = await serve(t);
  const [used, unused] = [await server.connect(), await server.connect()];
  await used.chat('Hello');
  for (const { socket } of [used, unused]) socket.close(1001);
  await until(async () => !(await server.get('/status')).connectedClients);
  assert.deepEqual(
    (await server.get('/sessions')).map(({ id }) => id),
    [used.id],
  );
});

test('sessions are listed, switched to and deleted', async (t) => {
  const server = await serve(t);
  const client = await server.connect();
  const { id } = await server.post('/sessions');
  assert.deepEqual(
    (await server.get('/sessions')).map((session) => session.id),
    [id, client.id],
  );
  await server.post(`/sessions/${id}/switch`);
  assert.equal((await client.next('connected')).sessionId, id);
  await server.request('DELETE', `/sessions/${id}`);
  assert.notEqual((await client.next('session_switched')).sessionId, id);
  assert.equal((await server.request('GET', `/sessions/${id}`)).status, 404);
  await server.connect();
  assert.equal((await server.request('POST', `/sessions/${client.id}/switch`)).status, 409);
});

test('rollback restores files, by the route and by the frame', async (t) => {
  const server = await serve(t);
  const original = server.file('src/tax.js');
  const client = await server.connect();
  await client.chat('Raise the tax rate to 21%', 'always');
  for (const prompt of ['Hello', 'Write a note', 'Lower the tax rate from 21% to 5,5 %']) await client.chat(prompt);
  assert.match(server.file('src/tax.js'), /= 0\.055;/);
  assert.deepEqual(await server.get('/rollback/status'), { turns: [1, 2, 3], lastTurnId: 3 });

  assert.equal((await server.request('POST', '/rollback', { turns: 4 })).status, 400);
  assert.equal((await server.post('/rollback', { turns: 1 })).ok, true);
  assert.match(server.file('src/tax.js'), /= 0\.21;/);
  assert.ok(server.file('notes.md'));

  client.send('rollback', { toTurnId: 1 });
  assert.equal((await client.next('status')).level, 'success');
  assert.deepEqual([server.file('src/tax.js'), server.file('notes.md')], [original, undefined]);
  assert.deepEqual(await server.get('/rollback/status'), { turns: [] });
  client.send('rollback', { toTurnId: 1 });
  assert.match((await client.next('error')).message, /no changes/);
});

test('the watcher is a real process, ended by a kill or by closing the server', async (t) => {
  const server = await serve(t);
  await server.run('Start the watcher');
  assert.match((await server.run('Start the watcher')).text(), /already running/);
  const [{ pid, handle }] = await server.get('/processes');
  await until(async () => {
    writeFileSync(join(server.workspace, 'README.md'), '# Changed');
    return (await server.get('/processes'))[0].lastOutput === 'changed README.md';
  });
  await server.post(`/processes/${handle}/kill`);
  assert.deepEqual([isAlive(pid), (await server.get('/processes'))[0].status], [false, 'stopped']);
  assert.equal((await server.request('POST', `/processes/${pid}/kill`)).status, 404);

  const second = (await server.run('Start the watcher')).all('tool_result')[0].output.pid;
  assert.ok(isAlive(second));
  await server.close();
  assert.deepEqual([isAlive(second), existsSync(server.workspace)], [false, false]);
});

test('a workflow advances to a file on disk, or fails at the step that broke', async (t) => {
  const server = await serve(t);
  const [{ name }] = await server.get('/workflows');
  async function finish() {
    await server.post('/workflows/activate', { name });
    await until(async () => !(await server.get('/workflows/status')).active);
    const { phase, steps } = await server.get('/workflows/status');
    return [phase, ...steps.map(({ status }) => status)].join(' ');
  }
  assert.equal(await finish(), 'completed completed completed completed');
  assert.match(server.file('docs/price-list.md'), /Sencha, 100 g: €11\.50/);
  writeFileSync(join(server.workspace, 'data/products.json'), '[');
  assert.equal(await finish(), 'failed failed pending pending');
});

test('a running workflow shows its step and can be stopped', async (t) => {
  const server = await serve(t, { pace: 100 });
  const activate = async (name) => (await server.request('POST', '/workflows/activate', { name })).status;
  assert.deepEqual(
    [await activate('gone'), await activate('price-list'), await activate('price-list')],
    [404, 200, 409],
  );
  assert.equal((await server.get('/workflows/status')).phase, 'Check the catalogue');
  await server.post('/workflows/deactivate');
  assert.equal((await server.get('/workflows/status')).active, false);
  assert.equal(server.file('docs/price-list.md'), undefined);
});

test('knowledge covers the shop’s docs as they are now, and the manual', async (t) => {
  const server = await serve(t);
  const best = async (query) => (await server.get(`/kb/query?q=${query}`)).results[0]?.entry.source;
  const { totalEntries } = await server.get('/kb/stats');
  assert.equal(await best('unopened refund'), 'teahouse/docs/shipping.md');
  const { results } = await server.get('/kb/query?q=Teahouse');
  assert.ok(results.some(({ entry }) => entry.source === 'wf-chat/docs/reference-server.md'));
  assert.deepEqual([await best(''), await best('samovar')], [undefined, undefined]);
  writeFileSync(join(server.workspace, 'docs/new.md'), '# Samovar\n');
  assert.equal(await best('samovar'), 'teahouse/docs/new.md');
  assert.equal((await server.get('/kb/stats')).totalEntries, totalEntries + 1);
});

test('settings take effect, and what cannot be set is reported', async (t) => {
  const server = await serve(t);
  const { provider } = await server.get('/config');
  const refused = { 'agent.maxTurns': 'many', 'provider.apiKey': provider.apiKey, constructor: 1 };
  assert.deepEqual(await server.configure({ 'approvals.askBeforeWriting': false, ...refused }), {
    ok: true,
    updated: ['approvals.askBeforeWriting'],
    skipped: Object.keys(refused),
  });
  assert.equal((await server.get('/config')).approvals.askBeforeWriting, false);
  await server.run('Write a note');
  assert.ok(server.file('notes.md'));
});

test('the server describes itself', async (t) => {
  const server = await serve(t);
  await server.connect();
  const { provider, cwd, connectedClients } = await server.get('/status');
  assert.deepEqual([provider, cwd, connectedClients], ['scripted', server.workspace, 1]);
  assert.equal((await server.get('/health')).sessions, 1);
  const write = (await server.get('/tools')).find(({ name }) => name === 'write_file');
  assert.deepEqual(write.schema.required, ['path', 'content']);
  const lists = [await server.get('/skills'), await server.get('/agents'), (await server.get('/channels')).channels];
  for (const [first] of lists) assert.ok(first.name && first.description);
});
