// The examples in `demo/`, rendered in Node and hydrated in a browser, on the built package.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { build } from 'esbuild';
import { startServer } from '../../demo/server/server.ts';
import { launch, named, openPage, say, sees } from '../support/page.ts';

let browser, server;
before(async () => {
  execFileSync(process.execPath, ['scripts/build-examples.js'], { stdio: ['ignore', 'ignore', 'inherit'] });
  [browser, server] = await Promise.all([launch(), startServer()]);
});
after(() => Promise.all([browser.close(), server.close()]));

const boxes = (page) =>
  page.$$eval('wf-chat, aside', (elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));

/** Opens an example with its script held back until the server's markup has been painted. */
async function openExample(name) {
  const page = await openPage(browser);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.setRequestInterception(true);
  page.on('request', async (request) => {
    if (request.resourceType() === 'script') await released;
    request.continue();
  });
  const loaded = page.goto(`${server.url}/dist/examples/${name}/`);
  await page.waitForFunction('performance.getEntriesByName("first-contentful-paint").length');
  return Object.assign(page, { hydrate: () => (release(), loaded) });
}

for (const name of ['react', 'vue']) {
  describe(`The ${name} example`, () => {
    it('hydrates with no warning and no layout shift, and holds a conversation', async () => {
      const page = await openExample(name);
      const rendered = await boxes(page);
      await page.evaluate(`
        window.rendered = document.querySelector('wf-chat');
        window.shifts = [];
        new PerformanceObserver((list) => shifts.push(...list.getEntries().map(({ value }) => value)))
          .observe({ type: 'layout-shift', buffered: true });`);
      await page.hydrate();
      await sees(page, 'Where is the tax rate set?');
      await page.evaluate('new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))');
      assert.equal(await page.evaluate('rendered.isConnected'), true);
      assert.deepEqual(await boxes(page), rendered);
      assert.deepEqual(await page.evaluate('shifts'), []);

      await say(page, 'Where is the tax rate set?');
      await sees(page, 'Replies: 1');
      await page.locator('.matches button').click();
      await page.waitForSelector('.matches [aria-pressed=true]');
      assert.match(await page.$eval('aside', (aside) => aside.innerText), /Pinned: \S+:\d+/);

      await named(page, 'button', 'List the files').click();
      await sees(page, 'The project has these files');
      assert.deepEqual(page.problems, []);
    });
  });
}

describe('reserve.css', () => {
  it('holds the place that a chat with no height of its own will take', async () => {
    const page = await openExample('react');
    await page.addStyleTag({ content: 'main { display: block !important }' });
    const reserved = await boxes(page);
    await page.hydrate();
    await sees(page, 'Where is the tax rate set?');
    assert.deepEqual(await boxes(page), reserved);
  });
});

const RESTLESS_APP = `
  import { createElement as h, StrictMode, useEffect, useState } from 'react';
  import { createRoot } from 'react-dom/client';
  import { WfChat } from 'wf-chat/react';

  function App() {
    const [renders, setRenders] = useState(0);
    useEffect(() => {
      const timer = setInterval(() => setRenders((count) => count + 1), 100);
      return () => clearInterval(timer);
    }, []);
    window.renders = renders;
    return h(WfChat, {
      endpoint: '/ws',
      protocol: 'channel',
      style: { height: 400 },
      headers: () => ({}),
      body: { renders },
      storageKey: 'restless',
      fetch: (...request) => fetch(...request),
      labels: { title: 'Restless' },
      suggestions: ['Hello'],
      commands: [{ name: 'count', run: () => renders }],
      messageActions: [{ label: 'Like', run: () => renders }],
      toolSchemas: { search: { type: 'object' } },
      toolRenderers: { search: () => h('input', { name: 'note' }) },
      onWfDone: () => (window.done = (window.done ?? 0) + 1),
    });
  }
  createRoot(document.body.appendChild(document.createElement('div'))).render(h(StrictMode, null, h(App)));`;

describe('React’s StrictMode, rendering every 100 ms with new objects and functions', () => {
  it('keeps the messages, draft, caret, scroll and connection', async () => {
    const stdin = { contents: RESTLESS_APP, resolveDir: import.meta.dirname };
    await build({ stdin, bundle: true, outfile: 'dist/examples/restless.js' });
    const html = '<!doctype html><link rel="icon" href="data:,"><script defer src="restless.js"></script>';
    writeFileSync('dist/examples/restless.html', html);
    const page = await openPage(browser);
    const session = await page.createCDPSession();
    await session.send('Network.enable');
    const sockets = [];
    for (const event of ['Created', 'Closed']) session.on(`Network.webSocket${event}`, () => sockets.push(event));
    await page.goto(`${server.url}/dist/examples/restless.html`);

    await say(page, 'Search for the tax rate');
    await page.waitForFunction('window.done === 1');
    await page.locator('input[name=note]').fill('mine');
    await say(page, 'Show me some Markdown');
    await page.waitForFunction('window.done === 2');
    await page.keyboard.type('a draft');
    for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
    const [log, box] = await Promise.all([page.$('>>> [role=log]'), page.$('>>> textarea')]);
    await page.mouse.move(200, 200);
    await page.mouse.wheel({ deltaY: -100000 });
    await page.waitForFunction((log) => log.scrollTop === 0, {}, log);
    await log.evaluate((log) => log.scrollTo({ top: 60, behavior: 'instant' }));

    await page.waitForFunction(`renders > ${(await page.evaluate('renders')) + 6}`);
    await page.keyboard.type('!');
    assert.equal(await box.evaluate((box) => box.value), 'a dra!ft');
    assert.equal(await log.evaluate((log) => log.scrollTop), 60);
    assert.equal(await page.$eval('input[name=note]', (input) => input.value), 'mine');
    assert.equal(await page.$eval('wf-chat', (chat) => chat.controller.getSnapshot().messages.length), 4);
    assert.deepEqual(sockets, ['Created']);
    assert.deepEqual(page.problems, []);
  });
});
