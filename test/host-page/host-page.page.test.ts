import assert from 'node:assert/strict';
import { test } from 'node:test';
import { frame } from '../support/exchanges.ts';
import { found, named, say, sees } from '../support/page.ts';
import { until } from '../support/until.ts';
import { SCRIPT, STRICT_CSP, useSites } from './site.ts';

const { open } = useSites();

const CHAT = '<wf-chat endpoint="/api/chat"></wf-chat>';

const shows = (page, selector) => page.waitForSelector(`wf-chat >>> ${selector}`, { visible: true });

test('a reply goes on while the chat moves into a dialog and back', async () => {
  const replies = [];
  const hold = (outgoing) => replies.push(outgoing.writeHead(200, { 'content-type': 'text/event-stream' }));
  const page = await open(`${SCRIPT}<dialog></dialog>${CHAT}`, { routes: [[/api\/chat/, hold]] });
  const write = async (text) => {
    (await until(() => replies[0])).write(frame('wf:token', { text }));
    await sees(page, text.trim());
  };
  await say(page, 'Hi');
  await write('Before. ');
  await page.$eval('dialog', (dialog) => {
    dialog.append(document.querySelector('wf-chat'));
    dialog.showModal();
  });
  await write('Inside. ');
  await page.$eval('dialog', (dialog) => {
    dialog.close();
    dialog.after(dialog.firstChild);
  });
  await write('After.');
  await sees(page, 'Before. Inside. After.');
  assert.equal(replies.length, 1);
  assert.deepEqual(page.problems, []);
});

test('properties set before the script loads hold', async () => {
  const page = await open('<wf-chat></wf-chat>');
  await page.$eval('wf-chat', (chat) =>
    Object.assign(chat, {
      endpoint: '/api/chat',
      heading: 'Early',
      suggestions: ['List the files'],
      labels: { greeting: 'Welcome in' },
      headers: { 'x-shop': 'tea' },
    }),
  );
  await page.addScriptTag({ url: '/dist/browser/wf-chat.js', type: 'module' });
  for (const words of ['Early', 'Welcome in']) await sees(page, words);
  const request = page.waitForRequest((request) => request.method() === 'POST');
  await named(page, 'button', 'List the files').click();
  assert.equal((await request).headers()['x-shop'], 'tea');
  await page.$eval('wf-chat', (chat) => (chat.heading = 'Late'));
  await sees(page, 'Late');
  assert.deepEqual(page.problems, []);
});

test('with the script loaded twice, two chats work and share nothing', async () => {
  const page = await open(SCRIPT + SCRIPT.replace('.js', '.js?again') + CHAT + CHAT);
  const [first, second] = await page.$$('wf-chat');
  await say(page, 'show me markdown');
  await found(first, '>>> table');
  await page.keyboard.type('A draft');
  await second.evaluate((chat) => chat.send('list the files'));
  await sees(second, 'The project has these files');
  assert.equal(await first.$('>>> wf-tool-card'), null);
  assert.equal(await second.$('>>> table'), null);
  assert.deepEqual(await page.$$eval('>>> textarea', (boxes) => boxes.map((box) => box.value)), ['A draft', '']);
  assert.deepEqual(page.problems, []);
});

test('a script URL with a query string works', async () => {
  const page = await open(
    `${SCRIPT.replace('.js', '.js?v=3')}<wf-chat launcher open lang="es" endpoint="/api/chat"></wf-chat>`,
  );
  await named(page, 'textbox', 'Mensaje').fill('write a note');
  await page.keyboard.press('Enter');
  await named(page, 'button', 'Aprobar').click();
  await shows(page, 'wf-markdown >>> pre');
  assert.deepEqual(page.problems, []);
});

// The chunks import the script by its plain URL, so they get a second copy of its classes.
test('with a query string in the script URL, an error keeps its kind', async () => {
  const refuse = (outgoing) => outgoing.writeHead(401).end();
  const page = await open(SCRIPT.replace('.js', '.js?v=3') + CHAT, { routes: [[/api\/chat/, refuse]] });
  await say(page, 'Hi');
  await sees(page, 'Access was refused');
});

test('under a strict CSP, code, math, tables, diffs and approvals all draw', async () => {
  const requested = [];
  const page = await open(
    `${SCRIPT}<wf-chat launcher open protocol="channel" endpoint="/ws" storage-key="csp"></wf-chat>`,
    {
      headers: { 'content-security-policy': STRICT_CSP },
      async prepare(page) {
        page.on('request', (request) => requested.push(new URL(request.url()).origin));
        await page.evaluateOnNewDocument(() =>
          addEventListener('securitypolicyviolation', (event) => console.error(event.violatedDirective), true),
        );
      },
    },
  );
  await say(page, 'show me markdown');
  for (const selector of ['table', 'math[display=block]', 'pre span[class]']) await shows(page, selector);
  await say(page, 'raise the tax rate to 23%');
  await named(page, 'button', 'Approve').click();
  await (await shows(page, 'wf-diff')).waitForSelector('::-p-text(23)', { visible: true });
  await sees(page, 'Done. The tax rate');
  assert.deepEqual(page.problems, []);
  assert.deepEqual(new Set(requested), new Set([page.site.url]));
});

test("typing fires none of the page's single-key shortcuts", async () => {
  const page = await open(SCRIPT + CHAT);
  await page.evaluate(() => {
    window.fired = [];
    for (const type of ['keydown', 'keypress', 'keyup']) {
      addEventListener(type, ({ key }) => 'g/?'.includes(key) && window.fired.push(key));
    }
  });
  await say(page, 'a note g/?');
  await named(page, 'textbox', 'Note (optional)').click();
  await page.keyboard.type('g/?');
  await named(page, 'button', 'Edit').click();
  await (await shows(page, '.form .field')).type('g/?');
  assert.deepEqual(await page.evaluate(() => window.fired), []);
  await page.mouse.click(2, 718);
  await page.keyboard.type('g');
  assert.deepEqual(await page.evaluate(() => window.fired), ['g', 'g', 'g']);
});

test("the page's own type and transforms change nothing, and the launcher stays on screen", async () => {
  const page = await open(`${SCRIPT}<div><wf-chat launcher open endpoint="/api/chat"></wf-chat></div>`);
  await page.$eval('wf-chat', (chat) =>
    chat.load([
      { role: 'user', content: 'A question' },
      { role: 'assistant', content: '# A heading\n\nSome words.\n\n- A list\n\n| A | B |\n|-|-|\n| 1 | 2 |' },
    ]),
  );
  await shows(page, 'table');
  const look = async () => {
    await page.$eval('>>> .panel', (panel) => Promise.all(panel.getAnimations().map(({ finished }) => finished)));
    return page.$$eval('wf-chat >>> *', (elements) =>
      elements.map((element) => {
        const { font, color, textAlign, textTransform, cursor } = getComputedStyle(element);
        const { x, y, width, height } = element.getBoundingClientRect();
        return (
          element.checkVisibility() &&
          !element.matches('[aria-live]') &&
          `${element.localName} ${[x, y, width, height, font, color, textAlign, textTransform, cursor]}`
        );
      }),
    );
  };
  const before = await look();
  await page.addStyleTag({
    content: `html { font-size: 9px }
      body { text-align: right; text-transform: uppercase; font: italic 700 30px / 3 serif; letter-spacing: 4px; color: red }
      div { transform: translate(200px) scale(0.5); overflow: hidden; height: 10px }`,
  });
  assert.ok(before.filter(Boolean).length > 30);
  assert.deepEqual(await look(), before);
  await named(page, 'button', 'Close chat').click();
  await named(page, 'button', 'Open chat').wait();
});

test('on a plain http: page, sending works and Copy says that it failed', async () => {
  const page = await open(SCRIPT + CHAT, { hostname: 'plain.test' });
  assert.deepEqual(await page.evaluate(() => [isSecureContext, 'randomUUID' in crypto, 'clipboard' in navigator]), [
    false,
    false,
    false,
  ]);
  await say(page, 'search for the tax rate');
  await named(page, 'button', 'Regenerate').wait();
  await (await shows(page, '[part~=code-copy]')).press('Enter');
  await sees(page, 'Could not copy');
  assert.deepEqual(page.problems, []);
});
