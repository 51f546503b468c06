import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startServer } from '../../demo/server/server.ts';
import { found, launch, named, openPage, say, sees } from '../support/page.ts';
import { until } from '../support/until.ts';

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), startServer()])));
after(() => Promise.all([browser.close(), server.close()]));

test('the demo works from wf-console.js alone under its strict policy, and its tabs keep in step', async () => {
  const page = await openPage(browser, { width: 1280 });
  const files = [];
  page.on('request', (request) => files.push(request.url()));
  await page.goto(`${server.url}/console.html`);
  const panelRequests = () => files.filter((url) => url.includes('panels-bundle')).length;
  await named(page, 'textbox', 'Message').wait();
  assert.equal(panelRequests(), 0);
  await say(page, 'List the files');
  await sees(page, 'The project has these files');

  assert.equal(panelRequests(), 0);
  await (await found(page, '>>> [part=status-bar]')).click();
  await until(panelRequests, 'a click outside the chat to fetch the panels');
  await named(page, 'button', 'Settings').click();
  await sees(page, 'systemPrompt');
  assert.deepEqual([panelRequests(), new URL(page.url()).hash], [1, '#settings']);
  await page.goBack();
  await page.waitForFunction(() => !document.querySelector('wf-console').hasAttribute('panel'));
  assert.deepEqual(page.problems, []);

  const other = await page.browserContext().newPage();
  await other.setViewport(page.viewport());
  await other.goto(`${server.url}/console.html#appearance`);
  await named(other, 'combobox', 'Theme').wait();
  await say(other, 'Run the checks for the other tab');
  const isListed = () =>
    document
      .querySelector('wf-console')
      .shadowRoot.querySelector('wf-conversation-list')
      .shadowRoot.textContent.includes('for the other tab');
  await page.waitForFunction(isListed, { polling: 20 });
});

test('a panel opened while its code cannot be fetched fills once it can', async () => {
  const page = await openPage(browser, { width: 1280 });
  let isDown = true;
  let refusals = 0;
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    if (!isDown || !request.url().includes('panels-bundle')) return request.continue();
    refusals++;
    return request.respond({ status: 503 });
  });
  await page.goto(`${server.url}/console.html`);
  await named(page, 'button', 'Settings').click();
  await named(page, 'button', 'Close panel').wait();
  await until(() => refusals > 0, 'a refused request');
  isDown = false;
  await sees(page, 'systemPrompt');
});

test('code that arrives late does not take the focus from a field in a panel', async () => {
  const page = await openPage(browser, { width: 1280 });
  const held = [];
  await page.setRequestInterception(true);
  page.on('request', (request) => (/\/agent-/.test(request.url()) ? held.push(request) : request.continue()));
  await page.goto(`${server.url}/console.html`);
  await named(page, 'button', 'Settings').click();
  await named(page, 'textbox', 'maxTurns').click();
  await until(() => held.length, 'the request for the code');
  await Promise.all(held.map((request) => request.continue()));
  await page.waitForFunction(() => customElements.get('wf-tool-card'));
  await page.$eval('wf-console', (element) => element.updateComplete);
  await page.keyboard.type('7');
  assert.ok(await page.$('::-p-text("Changed")'));
});

test('wf-chat.js stays one file, and wf-console.js is harmless beside it', async () => {
  const page = await openPage(browser);
  const chat = await (await fetch(`${server.url}/dist/browser/wf-chat.js`)).text();
  assert.doesNotMatch(chat, /from ?["']\.\/|import ?["']\.\//);
  await page.goto(`${server.url}/layout.html`);
  const isShared = await page.evaluate(`import('/dist/browser/wf-console.js').then(
    ({ WfConsole }) => WfConsole.prototype instanceof customElements.get('wf-provider'))`);
  assert.equal(isShared, true);
  assert.deepEqual(page.problems, []);
});
