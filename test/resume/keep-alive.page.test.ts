import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'vite';
import { file, missing, STRICT_CSP } from '../host-page/site.ts';
import { frame } from '../support/exchanges.ts';
import { until } from '../support/until.ts';
import { openApproval, send, startReply, stateOf, streams, transcript, useBrowser } from './site.ts';

const open = useBrowser();

const ADA = 'keep-alive storage-key="ada"';

const policy = (text) => ({ headers: { 'content-security-policy': text } });
const onEachPage = (script) => ({ prepare: (page) => page.evaluateOnNewDocument(script) });

async function assertSurvivesReload(page, site) {
  const call = await startReply(page, site);
  await page.reload();
  call.finish(' way');
  assert.deepEqual(await transcript(page), ['Hi', 'Half way']);
}

test('it works under the strict policy', async (t) => {
  const { page, site } = await open(t, ADA, policy(STRICT_CSP));
  await assertSurvivesReload(page, site);
  assert.deepEqual(page.problems, []);
});

test('it works from the package, through a bundler', async (t) => {
  const root = mkdtempSync(join(tmpdir(), 'wf-chat-'));
  t.after(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(process.cwd(), join(root, 'node_modules/wf-chat'));
  writeFileSync(join(root, 'main.js'), "import 'wf-chat';");
  const rolldownOptions = { input: join(root, 'main.js'), output: { entryFileNames: 'assets/main.js' } };
  await build({ root, configFile: false, logLevel: 'error', build: { rolldownOptions } });
  const built = (outgoing, { url }) => file('text/javascript', readFileSync(join(root, 'dist', url)))(outgoing);
  const script = '<script type="module" src="/assets/main.js"></script>';
  const { page, site } = await open(t, ADA, { script, routes: [[/^\/assets\//, built]] });
  await assertSurvivesReload(page, site);
});

test('the worker’s request is the page’s own: headers, cookies and body', async (t) => {
  const { page, site } = await open(t, ADA);
  await page.$eval('wf-chat', (chat) => {
    document.cookie = 'session=1';
    chat.headers = async () => ({ Authorization: 'Bearer sesame' });
  });
  (await startReply(page, site)).finish('.');
  await transcript(page);
  await page.$eval('wf-chat', (chat) => chat.setAttribute('credentials', 'omit'));
  await startReply(page, site);
  const [first, second] = site.requests;
  assert.match(first.headers.referer, /keep-alive-worker/);
  assert.deepEqual(first.body, { messages: [{ role: 'user', content: 'Hi' }] });
  assert.deepEqual([first.headers.authorization, first.headers.cookie], ['Bearer sesame', 'session=1']);
  assert.equal(second.headers.cookie, undefined);
});

test('statuses and failures come back as they do from fetch', async (t) => {
  const answers = [
    (outgoing) => outgoing.writeHead(429, { 'retry-after': '0' }).end('{"error": "Slow down"}'),
    (outgoing) => outgoing.writeHead(204).end(),
    (outgoing) => outgoing.writeHead(307, { location: 'about:blank' }).end(),
  ];
  const { page } = await open(t, ADA, { routes: [[/api\/chat/, (outgoing) => answers.shift()(outgoing)]] });
  for (const code of ['rateLimited', 'setup', 'network']) {
    await send(page, 'Hi');
    assert.equal((await transcript(page)).at(-1), `[${code}]`);
  }
  assert.match((await stateOf(page)).messages[1].parts[0].message, /^Slow down/);
});

test('a connection that drops cuts the reply off, and the server is asked for nothing', async (t) => {
  const { page, site } = await open(t, ADA);
  await startReply(page, site);
  site.dropConnections();
  assert.deepEqual(await transcript(page), ['Hi', 'Half[cutOff]']);
  assert.equal(site.requests.length, 1);
});

test('a run too large to hold still reaches its page, and ends with it', async (t) => {
  let reply;
  const hold = (outgoing) => (reply = outgoing.writeHead(200, { 'content-type': 'text/event-stream' }));
  const { page } = await open(t, ADA, { routes: [[/api\/chat/, hold]] });
  await send(page, 'Hi');
  await until(() => reply);
  reply.write(`: ${'x'.repeat(2 ** 16)}\n\n`.repeat(2 ** 9) + frame('wf:token', { text: 'Half' }));
  await streams(page, 'Half');
  await page.reload();
  assert.deepEqual(await transcript(page), ['Hi', 'Half[cutOff]']);
  await until(() => reply.destroyed, 'the request to be aborted');
});

test('another key on the next page drops the run, even under the same conversation id', async (t) => {
  const { page, site } = await open(t, `${ADA} conversation="same"`);
  const call = await startReply(page, site);
  site.attributes = 'keep-alive storage-key="bob" conversation="same"';
  await page.reload();
  await until(() => call.isAborted, 'the model to be stopped');
  const { live, messages } = await stateOf(page);
  assert.deepEqual([live, messages], [undefined, []]);
  site.attributes = ADA;
  await page.reload();
  assert.deepEqual(await transcript(page), ['Hi', 'Half[cutOff]']);
});

test('another key on the next page drops the run, though its chat is empty and untouched', async (t) => {
  const { page, site } = await open(t, ADA);
  const call = await startReply(page, site);
  site.attributes = 'keep-alive storage-key="bob"';
  await page.reload();
  await until(() => call.isAborted, 'the model to be stopped');
});

test('removing the key drops the run of a conversation that is not on show', async (t) => {
  const { page, site } = await open(t, ADA);
  const call = await startReply(page, site);
  await page.$eval('wf-chat', (chat) => chat.setAttribute('conversation', 'other'));
  (await startReply(page, site)).finish('.');
  await transcript(page);
  assert.equal(call.isAborted, false);
  await page.$eval('wf-chat', (chat) => chat.removeAttribute('storage-key'));
  await until(() => call.isAborted, 'the model to be stopped');
});

test('a host’s own fetch makes the request, with a warning', async (t) => {
  const { page, site } = await open(t, ADA);
  await page.$eval('wf-chat', (chat) => {
    chat.fetch = (url, init) => fetch(url, { ...init, headers: [...init.headers, ['x-signed', 'yes']] });
  });
  const call = await startReply(page, site);
  assert.equal(site.requests[0].headers['x-signed'], 'yes');
  assert.match(page.problems.join(), /keep-alive is off.*own fetch/);
  await page.reload();
  assert.deepEqual(await transcript(page), ['Hi', 'Half[cutOff]']);
  await until(() => call.isAborted);
});

const OBSTACLES = {
  'no SharedWorker': onEachPage('delete window.SharedWorker'),
  'no extendedLifetime': onEachPage(
    'window.SharedWorker = class extends SharedWorker { constructor(url, { type }) { super(url, { type }); } }',
  ),
  'a policy against workers': policy("worker-src 'none'"),
  'Trusted Types that do not list it': policy("require-trusted-types-for 'script'; trusted-types lit-html dompurify"),
  'a missing worker': { routes: [[/keep-alive-worker/, missing]] },
  'a script on another origin': {
    hostname: 'localhost',
    prepare: (_, site) => (site.script = `<script type="module" src="${site.url}/dist/browser/wf-chat.js"></script>`),
  },
};

for (const [obstacle, options] of Object.entries(OBSTACLES)) {
  test(`with ${obstacle}, the chat works as without keep-alive`, async (t) => {
    const { page, site } = await open(t, ADA, options);
    await openApproval(page, site);
    await page.reload();
    assert.match((await transcript(page))[1], /\[cutOff\]$/);
    await until(() => site.received('approve').length, 'the rejection');
    assert.deepEqual(
      site.requests.map(({ url, body }) => [url, body.decision]),
      [
        ['/api/chat', undefined],
        ['/api/approve', 'rejected'],
      ],
    );
    assert.match(page.problems.join(), /keep-alive is off/);

    // A run that cannot outlive its link is stopped, rather than detached.
    const call = await startReply(page, site);
    const status = await page.$eval('wf-chat', (chat) => {
      const done = new Promise((resolve) =>
        chat.addEventListener('wf-done', ({ detail }) => resolve(detail.message.status)),
      );
      chat.conversation = 'other';
      return Promise.race([done, chat.updateComplete.then(() => 'detached')]);
    });
    assert.equal(status, 'stopped');
    await until(() => call.isAborted);
  });
}
