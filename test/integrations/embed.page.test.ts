import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { focusedName, missing, STRICT_CSP, useSites } from '../host-page/site.ts';
import { assertAccessible } from '../support/axe-page.ts';
import { found, named, say, sees } from '../support/page.ts';
import { until } from '../support/until.ts';

const { open, serve } = useSites();

const embed = (attributes = '', origin = '') =>
  `<script src="${origin}/dist/browser/embed.js?v=2" data-endpoint="/api/chat" ${attributes}></script>`;

const scriptsOf = ({ requests }) => requests.filter((url) => url.startsWith('/dist/')).map((url) => url.slice(14));

const takeOver = (page) => found(page, 'wf-chat >>> [part=launcher]');

test('embed.js is at most 4 kB gzipped', () => {
  assert.ok(gzipSync(readFileSync('dist/browser/embed.js')).length <= 4000);
});

test('from another origin and under a strict CSP, it loads the chat on first intent', async () => {
  const assets = await serve('');
  const csp = STRICT_CSP.replace("script-src 'self'", "script-src 'nonce-tea'");
  const attributes = `nonce="tea" data-heading="Shop" data-suggestions='["Hello"]' data-debug="false"`;
  const page = await open(embed(attributes, assets.url), { headers: { 'content-security-policy': csp } });
  await named(page, 'button', 'Open chat').wait();
  assert.deepEqual(scriptsOf(assets), ['embed.js?v=2']);
  await page.$eval('wf-chat', (chat) => {
    chat.labels = { greeting: 'Welcome in' };
    chat.addEventListener('wf-toggle', ({ detail }) => (window.toggles = [...(window.toggles ?? []), detail.open]));
  });

  await named(page, 'button', 'Open chat').hover();
  await until(() => scriptsOf(assets).includes('wf-chat.js'));
  await named(page, 'button', 'Open chat').click();
  await until(async () => (await focusedName(page)) === 'Message');
  for (const words of ['Shop', 'Hello', 'Welcome in']) await sees(page, words);
  await say(page, 'search for the tax rate');
  await sees(page, 'It is set in');
  await page.keyboard.press('Escape');
  await until(async () => (await focusedName(page)) === 'Open chat');

  assert.deepEqual(await page.evaluate(() => window.toggles), [true, false]);
  assert.equal(await page.$('wf-chat[debug]'), null);
  assert.equal(scriptsOf(assets).filter((name) => name === 'wf-chat.js').length, 1);
  assert.deepEqual(page.problems, []);
});

for (const [html, attributes] of [
  ['lang="en"', ''],
  ['lang="ar" dir="rtl"', 'data-theme="dark" data-wf-launcher-size="64px"'],
]) {
  test(`its button looks the same as the real one, and has its name: ${html}`, async () => {
    const page = await open(embed(attributes), { html });
    const look = async () => [
      await page.screenshot({ encoding: 'base64' }),
      await page.$eval('>>> .launcher', (button) => button.ariaLabel),
    ];
    await page.waitForSelector('>>> .launcher', { visible: true });
    const before = await look();
    await page.evaluate("import('/dist/browser/wf-chat.js').then(() => {})");
    await takeOver(page);
    await found(page, `>>> [part=launcher][aria-label="${before[1]}"]`);
    assert.ok((await look())[0] === before[0], 'the two screenshots differ');
  });
}

test('it comes back open on the next page without taking the focus, and stays lazy once closed', async () => {
  const page = await open(`<input id="search" autofocus>${embed('data-storage-key="ana"')}`);
  await named(page, 'button', 'Open chat').click();
  await named(page, 'textbox', 'Message').wait();
  await page.goto(`${page.site.url}/next/`);
  await named(page, 'textbox', 'Message').wait();
  assert.equal(await focusedName(page), 'search');
  await named(page, 'button', 'Close chat').click();
  await page.goto(`${page.site.url}/last/`);
  await named(page, 'button', 'Open chat').wait();
  assert.equal(await page.$('wf-chat:defined'), null);
});

test("included twice it adds one chat, which the page's own button can open", async () => {
  const own = `<button onclick="document.querySelector('wf-chat').toggleAttribute('open', true)">Help</button>`;
  const page = await open(embed() + own + embed());
  await named(page, 'button', 'Help').click();
  await until(async () => (await focusedName(page)) === 'Message');
  assert.equal((await page.$$('wf-chat')).length, 1);
  assert.deepEqual(page.problems, []);
});

test('it says so if the chat cannot load', async () => {
  const page = await open(embed(), { routes: [[/wf-chat\.js/, missing]] });
  await named(page, 'button', 'Open chat').click();
  const alert = await page.waitForSelector('::-p-aria([role="alert"])', { visible: true });
  assert.match(await alert.evaluate((element) => element.textContent), /could not load/);
  await assertAccessible(page, 'wf-chat');
});

/** A page on which the first click has failed. The server is well again when this resolves. */
async function afterOutage() {
  let isDown = true;
  const routes = [[/wf-chat\.js/, (outgoing) => isDown && outgoing.writeHead(503).end()]];
  const page = await open(`<input id="search">${embed()}`, { routes });
  await named(page, 'button', 'Open chat').click();
  await sees(page, 'could not load');
  isDown = false;
  return page;
}

async function reconnect(page) {
  await page.setOfflineMode(true);
  await page.waitForFunction(() => !navigator.onLine);
  await page.setOfflineMode(false);
}

for (const [when, recover] of [
  ['at the next click', (page) => named(page, 'button', 'Open chat').click()],
  ['when the network returns', reconnect],
]) {
  test(`a failed load is tried again ${when}`, async () => {
    const page = await afterOutage();
    await recover(page);
    await until(async () => (await focusedName(page)) === 'Message');
    await say(page, 'search for the tax rate');
    await sees(page, 'It is set in');
    assert.equal(await page.$('::-p-text("could not load")'), null);
  });
}

test('the network returning opens no panel on a visitor who has moved on', async () => {
  const page = await afterOutage();
  await page.focus('#search');
  await reconnect(page);
  await takeOver(page);
  assert.equal(await page.$('wf-chat[open]'), null);
  assert.equal(await focusedName(page), 'search');
});

test('a URL that stays failed, as in a browser that remembers, holds up neither the chat nor its chunks', async () => {
  const page = await open(embed(), { routes: [[/dist\/browser\/wf-chat\.js/, missing]] });
  await named(page, 'button', 'Open chat').click();
  await until(async () => (await focusedName(page)) === 'Message');
  await say(page, 'search for the tax rate');
  await sees(page, 'It is set in');
});

test('it opens data-conversation, or one that a script names before the chat loads, and tells of the next', async () => {
  for (const scripted of [undefined, 'from-script']) {
    const page = await open(embed('data-conversation="from-tag" data-storage-key="ann"'));
    await page.$eval(
      'wf-chat',
      (chat, id) => {
        window.ids = [];
        chat.addEventListener('wf-conversation', ({ detail }) => window.ids.push(detail.id));
        if (id) chat.conversation = id;
      },
      scripted,
    );
    await named(page, 'button', 'Open chat').click();
    await say(page, 'search for the tax rate');
    await sees(page, 'It is set in');
    await named(page, 'button', 'New chat').click();
    const fresh = await page.$eval('wf-chat', (chat) => chat.conversation);
    assert.deepEqual(await page.evaluate('ids'), [scripted ?? 'from-tag', fresh]);
    assert.deepEqual(page.problems, []);
  }
});
