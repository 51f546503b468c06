import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from './client.ts';

const NOTE = 'Write a note to notes.md';

test('a run searches, reads and answers from what is on disk', async (t) => {
  const server = await serve(t);
  writeFileSync(join(server.workspace, 'src/tax.js'), '\nexport const TAX_RATE = 0.07;\n');
  const run = await server.startRun('Search the project for the tax rate', { headers: { 'X-Trace-Id': 'trace-1' } });
  await run.ended;
  assert.match(
    run.frames.map(({ type }) => type).join(' '),
    /^message_start (step (token )*tool_call step tool_result ){2}step (token )+usage done$/,
  );
  assert.equal(run.frames[0].id, 'trace-1');
  assert.match(run.text(), /\*\*7%\*\*.*`src\/tax\.js`, on line 2/);
  const { reasoning, usage } = run.frames.at(-1);
  assert.match(reasoning, /constant/);
  assert.ok(usage.completion_tokens > 0 && usage.total_tokens > usage.completion_tokens);
});

test('each of the plain prompts gets its own answer', async (t) => {
  const server = await serve(t);
  const tour = await server.run('Show me what you can format');
  for (const piece of ['## ', '| :-', '```js', '- [x]', '$$', '[^clock]:'])
    assert.ok(tour.text().includes(piece), piece);
  assert.ok(tour.frames.at(-1).reasoning);
  assert.ok((await server.run('Write a long answer')).text().length > 4000);
  assert.match((await server.run('list the files')).text(), /- `src\/cart.js`/);
  assert.match((await server.run('Hello')).text(), /scripted model/);
  assert.equal((await server.run('Show me an error')).all('error')[0].code, 'provider_error');
});

test('the scripted model says what was attached', async (t) => {
  const server = await serve(t);
  const run = await server.run([
    { type: 'text', text: 'my notes.txt:\n```\ntax\n```\n\nWhat is this?' },
    { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAAAA==' } },
  ]);
  assert.match(run.text(), /`image\/png`, 4 bytes.*`my notes.txt` \(3 bytes\)/s);
});

test('the checks report progress and find a broken file without running it', async (t) => {
  const server = await serve(t);
  writeFileSync(join(server.workspace, 'src/cart.js'), 'export const = 1;');
  writeFileSync(join(server.workspace, 'src/tax.js'), 'throw new Error("ran");');
  const run = await server.run('Run the checks');
  const progress = run.all('tool_progress').map(({ step, total, status }) => `${step}/${total} ${status}`);
  assert.deepEqual([progress.length, progress[0], progress[6]], [7, '1/7 running', '7/7 done']);
  assert.ok(run.all('tool_result')[0].output.includes('\x1b[31m✗'));
  assert.match(run.text(), /6 passed, 1 failed.*cart\.js: SyntaxError/s);
});

test('a write waits for its approval, which works once', async (t) => {
  const server = await serve(t);
  const run = await server.startRun(NOTE);
  const { id, args, expiresAt } = await run.next('approval_request');
  assert.ok(expiresAt > Date.now());
  assert.equal(server.file('notes.md'), undefined);
  const answers = await Promise.all([1, 2].map(() => server.post('/approve', { id, decision: 'approved' })));
  assert.deepEqual(answers.map(({ ok }) => ok).sort(), [false, true]);
  await run.ended;
  assert.equal(server.file('notes.md'), args.content);
});

test('edited arguments are checked, then written and reported', async (t) => {
  const server = await serve(t);
  const run = await server.startRun(NOTE);
  const { id } = await run.next('approval_request');
  const edit = (modifiedArgs) => server.post('/approve', { id, decision: 'modified', modifiedArgs });
  assert.match((await edit({ path: 'b.md', content: 7 })).error, /write_file at content/);
  assert.match((await edit(undefined)).error, /at modifiedArgs/);
  assert.match((await server.post('/approve', { id, decision: 'yes' })).error, /at decision/);
  assert.deepEqual(await edit({ path: 'new/b.md', content: '茶 ``` 🍵' }), { ok: true });
  await run.ended;
  assert.deepEqual([server.file('notes.md'), server.file('new/b.md')], [undefined, '茶 ``` 🍵']);
  assert.match(run.text(), /`new\/b\.md`.*````md\n茶 ``` 🍵\n````/s);
});

test('a rejection writes nothing, and its note reaches the model', async (t) => {
  const server = await serve(t);
  const run = await server.startRun(NOTE);
  await server.post('/approve', { id: (await run.next('approval_request')).id, decision: 'rejected', note: 'Not now' });
  await run.ended;
  assert.equal(run.all('tool_result')[0].error.code, 'rejected');
  assert.match(run.text(), /Not now/);
  assert.equal(server.file('notes.md'), undefined);
});

test('an approval expires', async (t) => {
  const server = await serve(t);
  await server.configure({ 'approvals.timeoutSeconds': 0.01 });
  const run = await server.run(NOTE);
  assert.equal(run.all('tool_result')[0].error.code, 'timeout');
  assert.equal(
    (await server.post('/approve', { id: run.all('approval_request')[0].id, decision: 'approved' })).ok,
    false,
  );
  assert.equal(server.file('notes.md'), undefined);
});

test('the limit of turns ends a run after a tool result', async (t) => {
  const server = await serve(t);
  await server.configure({ 'agent.maxTurns': 1 });
  const { frames } = await server.run('Search for the tax rate');
  assert.deepEqual(
    frames.slice(-3).map(({ type }) => type),
    ['tool_result', 'usage', 'done'],
  );
});
