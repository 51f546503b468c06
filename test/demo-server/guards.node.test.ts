import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { MAX_BYTES } from '../../demo/server/refusal.ts';
import { Workspace } from '../../demo/server/project/workspace.ts';
import { serve } from './client.ts';

/** `fetch` would tidy the path and refuse to set Host. */
async function rawGet({ url }, path, headers = {}) {
  const [response] = await once(get(url, { path, headers }), 'response');
  return response.resume();
}

test('other origins and foreign hosts are refused, on HTTP and on the socket', async (t) => {
  const server = await serve(t, { origins: ['http://localhost:3000'] });
  const strangers = [{ origin: 'https://example.test' }, { origin: 'null' }, { origin: 'http://127.0.0.1:1' }];
  for (const headers of [...strangers, { host: 'example.test' }, { host: 'localhost.example.test' }]) {
    for (const path of ['/', '/api/status']) assert.equal((await rawGet(server, path, headers)).statusCode, 403);
    await assert.rejects(server.connect('', [], { headers }), /403/);
  }
  await server.connect('', [], { origin: server.url });
  const listed = await rawGet(server, '/api/status', { origin: 'http://localhost:3000' });
  assert.deepEqual([listed.statusCode, listed.headers['access-control-allow-origin']], [200, 'http://localhost:3000']);
});

test('a token is asked of every API route and of the socket', async (t) => {
  const server = await serve(t, { token: 'sesame' });
  for (const [method, path] of [
    ['GET', '/status'],
    ['POST', '/chat'],
    ['POST', '/approve'],
  ]) {
    assert.equal((await server.request(method, path)).status, 401);
  }
  const status = async (authorization) => (await rawGet(server, '/api/status', { authorization })).statusCode;
  assert.deepEqual([await status('Bearer sesam'), await status('Bearer sesame')], [401, 200]);
  await assert.rejects(server.connect(), /401/);
  await assert.rejects(server.connect('', ['bearer', 'wrong']), /401/);
  await server.connect('?token=sesame');
  assert.equal((await server.connect('', ['bearer', 'sesame'])).socket.protocol, 'bearer');
});

test('a bad body gets a 400 that names the cause', async (t) => {
  const server = await serve(t);
  for (const [body, cause] of [
    ['', /not JSON/],
    ['null', /expected object/],
    [{ messages: [] }, /at messages/],
    [{ messages: [{ role: 'robot' }] }, /at messages\[0\]\.role/],
    [{ messages: [{ role: 'user', content: 5 }] }, /at messages\[0\]\.content/],
  ]) {
    const response = await server.request('POST', '/chat', body);
    assert.equal(response.status, 400);
    assert.match((await response.json()).error, cause);
  }
});

test('a body or a frame over the limit is refused', async (t) => {
  const server = await serve(t);
  const huge = 'x'.repeat(MAX_BYTES + 1);
  assert.equal((await server.request('POST', '/chat', huge)).status, 413);
  const chunked = (text) => server.request('POST', '/chat', '', { body: new Blob([text]).stream(), duplex: 'half' });
  assert.equal((await chunked(huge)).status, 413);
  assert.match(await (await chunked('{"messages":[{"role":"user","content":"Hi"}]}')).text(), /wf:done/);
  const { socket } = await server.connect();
  socket.send(huge);
  assert.equal((await once(socket, 'close'))[0], 1009);
});

test('only the pages and the built files are served', async (t) => {
  const server = await serve(t);
  for (const path of ['/package.json', '/dist/../package.json', '/dist/..%2Fpackage.json', '/../server/main.ts']) {
    assert.equal((await rawGet(server, path)).statusCode, 404, path);
  }
  assert.match((await rawGet(server, '/dist/browser/wf-chat.js')).headers['content-type'], /javascript/);
});

test('tools cannot leave their folder, by a path or by a link', (t) => {
  const workspace = new Workspace();
  const outside = mkdtempSync(`${workspace.root}-beside-`);
  t.after(() => [workspace.root, outside].forEach((folder) => rmSync(folder, { recursive: true })));
  writeFileSync(join(outside, 'private.txt'), 'private');
  symlinkSync(outside, join(workspace.root, 'folder'));
  symlinkSync(join(outside, 'private.txt'), join(workspace.root, 'file'));
  symlinkSync(join(outside, 'new.txt'), join(workspace.root, 'dangling'));

  const paths = [`../${basename(outside)}/private.txt`, join(outside, 'new.txt'), 'folder/new/a', 'file', 'dangling'];
  for (const path of paths) {
    assert.throws(() => workspace.read(path), /outside the project|symbolic link/, path);
    assert.throws(() => workspace.write(path, 'x'), /outside the project|symbolic link/, path);
  }
  assert.deepEqual(readdirSync(outside), ['private.txt']);
  assert.deepEqual(
    workspace.list().filter((path) => /^(folder|file|dangling)/.test(path)),
    [],
  );
});
