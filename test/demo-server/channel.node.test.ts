import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toDiffLines } from '../../demo/server/channel/diff-lines.ts';
import { until } from '../support/until.ts';
import { serve } from './client.ts';

const NOTE = 'Write a note to notes.md';
const side = (rows, kind) => rows.filter((row) => [kind, 'context'].includes(row.kind)).map(({ text }) => `${text}\n`);

test('an approved write comes with a diff of what changed on disk', async (t) => {
  const server = await serve(t);
  const before = server.file('src/tax.js');
  const client = await server.connect();
  assert.equal(client.connected.config.provider, 'scripted');
  const info = await client.chat('Raise the tax rate to 21%', 'yes');
  const order = client.frames.map(({ type }) => type).filter((type) => type !== 'text');
  assert.equal(
    order.join(' '),
    'connected turn_start tool_use tool_result flush turn_start tool_use permission tool_result diff flush turn_start flush turn_info',
  );
  const [{ diffLines, filePath }] = client.all('diff');
  assert.match(server.file(filePath), /TAX_RATE = 0\.21;/);
  assert.equal(side(diffLines, 'del').join(''), before);
  assert.equal(side(diffLines, 'add').join(''), server.file(filePath));
  assert.deepEqual(
    diffLines.filter(({ kind }) => kind === 'add').map(({ newLine }) => newLine),
    [3, 4, 20],
  );
  const usage = (await server.get(`/sessions/${client.id}/events`)).findLast(({ type }) => type === 'usage');
  assert.deepEqual([info.turnCount, info.tokensUsed], [3, usage.input_tokens + usage.output_tokens]);
});

test('a rewrite too large to compare shows as a replacement', () => {
  const [before, after] = ['a', 'b'].map((word) => Array.from({ length: 1500 }, (_, n) => `${word}${n}\n`).join(''));
  const rows = toDiffLines({ path: 'x', before, after });
  assert.deepEqual([side(rows, 'del').join(''), side(rows, 'add').join('')], [before, after]);
});

test('"no" writes nothing, and "always" holds for one session', async (t) => {
  const server = await serve(t);
  const client = await server.connect();
  await client.chat(NOTE, 'no');
  assert.equal(client.all('tool_result')[0].isError, true);
  assert.equal(server.file('notes.md'), undefined);
  await client.chat(NOTE, 'always');
  await client.chat('Write a note to more.md');
  assert.ok(server.file('more.md'));
  await (await server.connect()).chat('Write a note to other.md', 'no');
  assert.equal(server.file('other.md'), undefined);
});

test('Stop ends a reply, and the next message is answered', async (t) => {
  const client = await (await serve(t, { pace: 0.1 })).connect();
  client.send('chat', { content: 'Write a long answer' });
  await client.next('text');
  client.send('stop');
  const interrupt = await client.next('interrupt');
  await client.chat('Hello');
  assert.equal(client.frames[client.frames.indexOf(interrupt) + 1].type, 'turn_start');
  assert.doesNotMatch(client.text(), /end of the long answer/);
});

test('Stop releases a permission, and a late yes does nothing', async (t) => {
  const server = await serve(t);
  const client = await server.connect();
  client.send('chat', { content: NOTE });
  await client.next('permission');
  client.send('stop');
  client.send('permission', { result: 'always' });
  await client.next('interrupt');
  await client.chat(NOTE, 'no');
  assert.equal(server.file('notes.md'), undefined);
});

test('Stop ends a long job part way', async (t) => {
  const client = await (await serve(t, { pace: 0.2 })).connect();
  client.send('chat', { content: 'Run the checks' });
  await client.next('tool_use');
  client.send('stop');
  assert.match((await client.next('tool_result')).content, /Stopped/);
  await client.next('interrupt');
});

test('a run stops when its client leaves, and the session can be resumed', async (t) => {
  const server = await serve(t);
  const first = await server.connect();
  first.send('chat', { content: NOTE });
  await first.next('permission');
  const second = await server.connect(`?clientId=${first.id}`);
  assert.equal(second.id, first.id);
  assert.match((await second.chat('Hello')).message, /busy in another tab/);
  first.socket.close();
  await until(() => !server.sessions.get(first.id).running);
  assert.equal((await second.chat('Hello')).type, 'turn_info');
  assert.equal(server.file('notes.md'), undefined);
});

test('a restart keeps sessions only if it is handed them', async (t) => {
  const old = await serve(t);
  const { id } = await old.connect();
  await old.close();
  assert.equal((await (await serve(t, { sessions: old.sessions })).connect(`?clientId=${id}`)).id, id);
  assert.notEqual((await (await serve(t)).connect(`?clientId=${id}`)).id, id);
});

test('a message sent during a run waits, and keeps its images', async (t) => {
  const client = await (await serve(t)).connect();
  client.send('chat', { content: 'Show me what you can format' });
  client.send('chat', { content: '', images: [{ data: 'AAAA', media_type: 'image/webp' }] });
  await client.next('thinking');
  await client.next('turn_info');
  await client.next('turn_info');
  assert.match(client.text(), /half the time\.I received.*`image\/webp`, 3 bytes/s);
});

test('a failure ends the run with a status and an error', async (t) => {
  const client = await (await serve(t)).connect();
  const { message } = await client.chat('Show me an error');
  assert.deepEqual(client.frames.at(-2), { type: 'status', level: 'error', message: `Provider error: ${message}` });
});

test('a broken frame gets an error and approves nothing', async (t) => {
  const server = await serve(t);
  const client = await server.connect();
  client.send('chat', { content: NOTE });
  await client.next('permission');
  for (const frame of ['{', 'null', '{"type":"ping"}', '{"type":"permission","result":"ok"}'])
    client.socket.send(frame);
  client.send('permission', { result: 'no' });
  await client.next('turn_info');
  for (const cause of [/not JSON/, /expected object/, /at result/])
    assert.match((await client.next('error')).message, cause);
  assert.match((await client.chat(' ')).message, /empty/);
  assert.equal(server.file('notes.md'), undefined);
});

test('mode, session and model can be switched', async (t) => {
  const server = await serve(t);
  const client = await server.connect();
  client.send('set_mode', { mode: 'precise' });
  assert.deepEqual(await client.next('session_switched'), {
    type: 'session_switched',
    sessionId: client.id,
    mode: 'precise',
  });

  const { id } = await server.post('/sessions');
  client.send('switch_session', { sessionId: id });
  assert.equal((await client.next('session_switched')).sessionId, id);
  await client.chat('Hello');
  assert.equal((await server.get(`/sessions/${id}/events`))[1].content, 'Hello');
  assert.equal((await server.get(`/sessions/${client.id}/events`)).length, 1);

  client.send('switch_model', { model: 'demo-instant' });
  assert.equal((await client.next('model_status')).model, 'demo-instant');
  client.send('switch_model', { model: 'gone' });
  client.send('switch_provider', { provider: 'gone' });
  client.send('switch_session', { sessionId: 'gone' });
  for (const what of ['model', 'provider', 'session'])
    assert.match((await client.next('error')).message, RegExp(`no ${what} gone`));
  assert.equal((await server.get('/model-status')).model, 'demo-instant');
});
