import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startServer } from '../../demo/server/server.ts';
import { launch, named, openPage, say, sees } from '../support/page.ts';

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), startServer()])));
after(() => Promise.all([browser.close(), server.close()]));

test('the demo works from wf-console.js alone under its strict policy, and its tabs keep in step', async () => {
  const page = await openPage(browser, { width: 1280 });
  const files = [];
  page.on('request', (request) => files.push(request.url()));
  await page.goto(`${server.url}/console.html`);
  await say(page, 'List the files');
  await sees(page, 'The project has these files');

  const hasSettings = () => files.some((url) => /chunks\/settings-/.test(url));
  assert.equal(hasSettings(), false);
  await named(page, 'button', 'Settings').click();
  await sees(page, 'systemPrompt');
  assert.deepEqual([hasSettings(), new URL(page.url()).hash], [true, '#settings']);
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
