// The console under a storage key, in real tabs that reload, open side by side and go Back.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { after, before, test } from 'node:test';
import { startChannelServer } from '../support/channel-server.ts';
import { launch, named, openPage, say, sees } from '../support/page.ts';
import { until } from '../support/until.ts';
import { END, FLUSH, result, START, text, use } from '../transports/channel/setup.ts';

const pageFor = (endpoint) => `<!doctype html><script type="module" src="/dist/browser/wf-console.js"></script>
  <wf-console endpoint="${endpoint}" storage-key="ann" style="height: 680px"></wf-console>`;

const site = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  const isScript = /^\/dist\/browser\/[\w./-]+\.js$/.test(pathname);
  response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
  if (isScript) response.end(await readFile(`.${pathname}`));
  else response.end(pathname === '/' ? pageFor(searchParams.get('endpoint')) : '<!doctype html>Elsewhere');
});

let browser;
before(async () => {
  await once(site.listen(0, '127.0.0.1'), 'listening');
  browser = await launch();
});
after(() => Promise.all([browser.close(), site.close()]));

const outline = (part) => part.code ?? part.text ?? `${part.name}: ${part.state}`;

/** Each message, the live one too, as its parts in short. */
async function transcript(page) {
  const { messages, live } = await page.$eval('wf-console', ({ controller }) => controller.getSnapshot());
  return messages.concat(live ?? []).map(({ parts }) => parts.map(outline).join(' | '));
}

async function shows(page, expected) {
  await until(async () => `${await transcript(page)}` === `${expected}`).catch(() => {});
  assert.deepEqual(await transcript(page), expected);
}

const stateOf = (page) =>
  page.$eval('wf-console', ({ controller }) => {
    const { id, session, connection, hasOlder, messages, tree } = controller?.getSnapshot() ?? {};
    return { id, sessionId: session?.id, connection, hasOlder, counts: [messages?.length, tree?.length] };
  });

const connected = (page) => until(async () => (await stateOf(page)).connection === 'open', 'the connection');
const savedTitles = (page) =>
  page.$eval('wf-console', async ({ saved }) => (await saved.list()).map(({ title }) => title));
const received = (server, type) => server.received.filter((frame) => frame.type === type);

async function start(t, options) {
  const server = await startChannelServer({ cors: true, ...options });
  const page = await openPage(browser, { width: 1100 });
  t.after(() => Promise.all([page.browserContext().close(), server.close()]));
  await page.goto(`http://127.0.0.1:${site.address().port}/?endpoint=${server.url}`);
  await connected(page);
  return { server, page };
}

async function secondTab(page) {
  const other = await page.browserContext().newPage();
  await other.setViewport(page.viewport());
  await other.goto(page.url());
  await connected(other);
  return other;
}

/** Resolves to the server's end of the socket, once half a reply is on show. */
async function startRun(server, page) {
  await say(page, 'Hello');
  await until(() => received(server, 'chat').length);
  server.send(START, text('First half.'));
  await sees(page, 'First half.');
  return server.newest();
}

for (const kind of ['spec', 'extended']) {
  test(`a reply cut off by a reload is completed from the ${kind} server's history`, async (t) => {
    const { server, page } = await start(t, { kind, echo: false });
    const client = await startRun(server, page);
    await page.reload();
    await connected(page);
    await shows(page, ['Hello', 'First half. | cutOff']);
    client.send(text(' Second half.'), FLUSH, END);
    await shows(page, ['Hello', 'First half. Second half.']);
    await page.reload();
    await connected(page);
    await shows(page, ['Hello', 'First half. Second half.']);
    assert.deepEqual((await stateOf(page)).counts, [2, 2]);
    assert.equal(received(server, 'chat').length, 1);
  });
}

test('a second tab goes on in a copy, and leaves an open approval to the first', async (t) => {
  const { server, page } = await start(t, { echo: false });
  const client = await startRun(server, page);
  server.send(use('c', 'bash'), FLUSH, { type: 'permission', toolName: 'bash', input: {} });
  await named(page, 'button', 'Approve').wait();
  const other = await secondTab(page);
  await sees(other, 'no longer remember');
  const [first, second] = [await stateOf(page), await stateOf(other)];
  assert.notEqual(second.sessionId, first.sessionId);
  assert.notEqual(second.id, first.id);
  assert.equal(await other.$('::-p-aria([name="Approve"][role="button"])'), null);

  server.echo = true;
  await say(other, 'In the copy');
  await sees(other, 'You said: In the copy');
  await page.bringToFront();
  await named(page, 'button', 'Approve').click();
  await until(() => received(server, 'permission').length);
  client.send(result('c', 'ok'), START, text('Done.'), FLUSH, END);
  await shows(page, ['Hello', 'First half. | bash: done | Done.']);
  assert.deepEqual(received(server, 'permission'), [{ type: 'permission', result: 'yes' }]);
  assert.deepEqual((await transcript(other)).slice(-3), ['sessionLost', 'In the copy', 'You said: In the copy']);
  assert.deepEqual(await savedTitles(page), ['Hello', 'Hello']);
});

test('a session deleted in one tab during a run in another leaves both, and the store', async (t) => {
  const { server, page } = await start(t, { echo: false });
  const client = await startRun(server, page);
  const other = await secondTab(page);
  await until(() => other.$('::-p-aria([name="Actions for Hello"][role="button"])'), 'the session in the list');
  await other.$eval(
    'wf-console',
    (element, id) => {
      element.shadowRoot
        .querySelector('wf-conversation-list')
        .dispatchEvent(new CustomEvent('wf-delete', { detail: { id } }));
    },
    client.session.id,
  );
  await shows(page, []);
  client.send(text(' Second half.'), FLUSH, END);
  await until(async () => !(await savedTitles(page)).length, 'the saved copies to go');
  assert.equal(server.sessions.has(client.session.id), false);
  await other.reload();
  await connected(other);
  assert.deepEqual([await transcript(other), await savedTitles(other)], [[], []]);
});

test('Back from the page cache returns to the session, with the rest of the reply and the draft', async (t) => {
  const { server, page } = await start(t, { echo: false });
  const client = await startRun(server, page);
  await page.keyboard.type('Next');
  await page.evaluate(() => addEventListener('pageshow', ({ persisted }) => Object.assign(window, { persisted })));
  await page.goto(new URL('/elsewhere', page.url()).href);
  await until(() => !server.sockets.size, 'the socket to close');
  client.send(text(' Second half.'), FLUSH, END);
  await page.goBack();
  await connected(page);
  assert.equal(await page.evaluate('window.persisted'), true);
  await shows(page, ['Hello', 'First half. Second half.']);
  server.echo = true;
  await page.$eval('wf-console', (element) => element.focus());
  await page.keyboard.press('Enter');
  await shows(page, ['Hello', 'First half. Second half.', 'Next', 'You said: Next']);
  assert.equal((await stateOf(page)).sessionId, client.session.id);
});

test('older history loads in order, before and after a reload, and is never doubled', async (t) => {
  const { server, page } = await start(t);
  const questions = Array.from({ length: 800 }, (_, n) => `Question ${n}`);
  const exchange = (content) => [{ type: 'user_input', content }, text('Noted.'), { type: 'stop' }];
  server.session('long', questions.flatMap(exchange));
  await page.$eval('wf-console', ({ controller }) => controller.open({ session: { id: 'long' } }));
  for (let visit = 0; visit < 2; visit++) {
    await until(async () => (await stateOf(page)).hasOlder, 'the newest page');
    await page.$eval('wf-console', ({ controller }) => controller.loadOlder());
    await shows(
      page,
      questions.flatMap((question) => [question, 'Noted.']),
    );
    assert.deepEqual((await stateOf(page)).counts, [1600, 1600]);
    assert.equal((await savedTitles(page)).length, 1);
    await page.reload();
  }
});
