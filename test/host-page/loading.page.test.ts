import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { found, named, say, sees } from '../support/page.ts';
import { until } from '../support/until.ts';
import { file, SCRIPT, useSites } from './site.ts';

const { open } = useSites();

const CHUNKS = readdirSync('dist/browser/chunks').filter((name) => name.endsWith('.js'));
const chat = (attributes = '') => `${SCRIPT}<wf-chat endpoint="/api/chat" ${attributes}></wf-chat>`;
const chunk = (name) => new RegExp(`/chunks/(${name})-`);
const fetched = (page) => page.site.requests.flatMap((url) => /chunks\/(.+)-[\w-]{8}\.js$/.exec(url)?.[1] ?? []);
const messagesOf = (page) => page.$eval('wf-chat', (element) => element.controller.getSnapshot().messages);
const draftOf = (page) => page.$eval('>>> textarea', ({ value }) => value);

/** Answers the matching bundles with `status` until `end()`, or for the first `times` requests. */
function outage(names, { status = 503, times = Infinity } = {}) {
  const answer = (outgoing) => times-- > 0 && outgoing.writeHead(status).end();
  return { routes: [[chunk(names), answer]], end: () => (times = 0) };
}

/** Keeps the matching bundles waiting until `release()`. */
function slowLink(names) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const send = (outgoing) => file('text/javascript', readFileSync(`.${outgoing.req.url}`))(outgoing);
  return { routes: [[chunk(names), (outgoing) => released.then(() => send(outgoing))]], release };
}

test('each lazy bundle imports nothing but an entry', () => {
  const imported = CHUNKS.flatMap(
    (name) => readFileSync(`dist/browser/chunks/${name}`, 'utf8').match(/(?<=(from|import) ?")\.[^"]+\.js/g) ?? [],
  );
  assert.deepEqual([...new Set(imported)].sort(), ['../wf-chat.js', '../wf-console.js']);
});

test('a touch fetches the reply bundle and the protocol, and Send the agent bundle', async () => {
  const page = await open(chat());
  await named(page, 'textbox', 'Message').wait();
  await page.waitForNetworkIdle({ idleTime: 200 });
  assert.deepEqual(fetched(page), []);
  await named(page, 'textbox', 'Message').click();
  await page.waitForNetworkIdle({ idleTime: 200 });
  assert.deepEqual(fetched(page).sort(), ['reply', 'wf']);
  await say(page, 'write a note');
  await named(page, 'button', 'Approve').wait();
  assert.deepEqual(fetched(page).sort(), ['agent', 'reply', 'wf']);
});

test('a saved conversation shows without a touch', async () => {
  const page = await open(chat('storage-key="ann"'));
  await say(page, 'list the files');
  await sees(page, 'The project has these files');
  await page.reload();
  await sees(page, 'The project has these files');
  await found(page, '>>> wf-tool-card >>> button');
});

test('a suggestion shows at once on a slow link, and its reply is drawn and announced when the code comes', async () => {
  const link = slowLink('reply|agent');
  const page = await open(chat(`suggestions='["show me markdown"]'`), link);
  await named(page, 'button', 'show me markdown').click();
  await found(page, '>>> [part=bubble]::-p-text(show me markdown)');
  await sees(page, 'Thinking…');
  await until(async () => (await messagesOf(page)).length === 2, 'the run to end', 20000);
  assert.ok(await page.$('>>> [part=bubble]::-p-text(show me markdown)'));
  await page.$eval('>>> [aria-live=polite]', (region) => {
    new MutationObserver(() => (window.said ||= region.textContent)).observe(region, { childList: true });
  });
  link.release();
  await found(page, '>>> table');
  await page.waitForFunction(() => window.said);
  assert.equal((await page.$$('>>> [part=bubble]')).length, 1);
});

test('a message that waits for the channel shows at once on a slow link', async () => {
  const link = slowLink('reply|channel');
  const page = await open(`${SCRIPT}<wf-chat protocol="channel" endpoint="/ws"></wf-chat>`, link);
  await say(page, 'list the files');
  await found(page, '>>> [part=bubble]::-p-text(list the files)');
  link.release();
  await sees(page, 'The project has these files');
});

test('being offline at the first click leaves a normal chat', async () => {
  const page = await open(chat());
  await named(page, 'textbox', 'Message').wait();
  await page.setOfflineMode(true);
  await named(page, 'textbox', 'Message').click();
  await sees(page, 'You are offline');
  assert.equal(await page.$('::-p-aria(Reload)'), null);
  await page.setOfflineMode(false);
  await say(page, 'show me markdown');
  await found(page, '>>> table');
  await named(page, 'button', 'Regenerate').wait();
  assert.equal(await page.$('>>> wf-load-notice >>> p'), null);
});

test('a message sent offline goes, once, when the network returns', async () => {
  const page = await open(chat());
  await named(page, 'textbox', 'Message').wait();
  await page.setOfflineMode(true);
  await say(page, 'list the files');
  await sees(page, 'You are offline');
  await page.setOfflineMode(false);
  await sees(page, 'The project has these files');
  assert.equal(page.site.requests.filter((url) => url === '/api/chat').length, 1);
});

test("an approval can be approved after its code's first requests fail", async () => {
  const page = await open(chat(), outage('agent', { times: 3 }));
  await say(page, 'write a note');
  await named(page, 'button', 'Approve').click();
  await sees(page, 'Approved');
});

test('a bundle arrives in a browser that remembers a failed import', async () => {
  // The import map makes the bundle's plain URL fail every time, as such a browser does.
  const path = `/dist/browser/chunks/${CHUNKS.find((name) => name.startsWith('reply-'))}`;
  const page = await open(`<script type="importmap">{"imports":{"${path}":"/gone.js"}}</script>${chat()}`);
  await say(page, 'show me markdown');
  await found(page, '>>> table');
  assert.ok(page.site.requests.includes('/gone.js'));
});

test('a file chosen during an outage goes with its message afterwards', async () => {
  const down = outage('agent');
  const page = await open(chat(), down);
  await (await found(page, '>>> input[type=file]')).uploadFile('CHANGELOG.md');
  await sees(page, 'CHANGELOG.md');
  await say(page, 'read this');
  await sees(page, 'could not load');
  assert.deepEqual(await messagesOf(page), []);
  down.end();
  const [message] = await until(async () => (await messagesOf(page)).length && messagesOf(page), 'the message', 20000);
  assert.deepEqual(
    message.parts.map((part) => part.name ?? part.text),
    ['CHANGELOG.md', 'read this'],
  );
});

test('a reply streams to its end, and a message can be edited, while the agent bundle is down', async () => {
  const page = await open(chat(), outage('agent|highlight|math'));
  await say(page, 'show me markdown');
  await named(page, 'button', 'Regenerate').wait();
  assert.equal((await messagesOf(page))[1].status, 'done');
  await named(page, 'button', 'Edit message').click();
  await named(page, 'textbox', 'Edit message').fill('list the files');
  await page.keyboard.press('Enter');
  await sees(page, 'The project has these files');
});

test('a message is saved after the first requests for the storage code fail', async () => {
  const page = await open(chat('storage-key="ann"'), outage('storage', { times: 3 }));
  await say(page, 'list the files');
  await sees(page, 'The project has these files');
  const other = await page.browserContext().newPage();
  await other.goto(page.url());
  await sees(other, 'The project has these files');
});

test('while the storage code is down the chat goes on, says so, and keeps the conversation over a reload', async () => {
  const down = outage('storage');
  const page = await open(chat('storage-key="ann"'), down);
  await say(page, 'list the files');
  await sees(page, 'The project has these files');
  await sees(page, 'could not load');
  await page.reload();
  await sees(page, 'The project has these files');
  down.end();
  await named(page, 'button', 'Conversations').wait();
  await page.reload();
  await sees(page, 'The project has these files');
  assert.equal((await messagesOf(page)).length, 2);
});

test('when the files are gone after a deploy, Reload keeps what the visitor wrote, once', async () => {
  const deploy = outage('reply|agent|wf', { status: 404 });
  const page = await open(chat('lang="es"'), deploy);
  await named(page, 'textbox', 'Mensaje').fill('primero');
  await page.keyboard.press('Enter');
  await until(async () => (await draftOf(page)) === '', 'the message to leave the box');
  await page.keyboard.type('segundo');
  await sees(page, 'No se pudo cargar una parte del chat');
  await Promise.all([page.waitForNavigation(), named(page, 'button', 'Recargar').click()]);
  deploy.end();
  await found(page, '>>> textarea');
  assert.equal(await draftOf(page), 'primero\nsegundo');
  await page.reload();
  await found(page, '>>> textarea');
  assert.equal(await draftOf(page), '');
});

test('with no key, what was kept for a reload does not show on another page', async () => {
  const page = await open(chat(), outage('reply|agent|wf', { status: 404 }));
  await say(page, 'private');
  await sees(page, 'could not load');
  await page.goto(`${page.site.url}/other/`);
  await found(page, '>>> textarea');
  assert.equal(await draftOf(page), '');
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
});

for (const [where, markup] of Object.entries({
  'in the page': '<wf-markdown text="**Hello**"></wf-markdown>',
  'added later': `<script type="module">
    document.body.append(Object.assign(document.createElement('wf-markdown'), { text: '**Hello**' }));
  </script>`,
  "in the shadow root of the page's own element, defined later": `<my-card></my-card><script type="module">
    customElements.define('my-card', class extends HTMLElement {
      connectedCallback() {
        const root = this.attachShadow({ mode: 'open' });
        setTimeout(() => (root.innerHTML = '<wf-markdown text="**Hello**"></wf-markdown>'));
      }
    });
  </script>`,
})) {
  test(`a part used alone loads its code: ${where}`, async () => {
    await found(await open(SCRIPT + markup), '>>> strong::-p-text(Hello)');
  });
}
