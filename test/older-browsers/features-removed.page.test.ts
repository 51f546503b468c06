import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { SCRIPT } from '../host-page/site.ts';
import { assertAccessible } from '../support/axe-page.ts';
import { found, named, say, sees } from '../support/page.ts';
import { until } from '../support/until.ts';
import { useOlderBrowser } from './site.ts';

const open = useOlderBrowser();

const PHONE = { width: 390, height: 720 };
const chat = (attributes) => `${SCRIPT}<wf-chat style="height: 95vh" ${attributes}></wf-chat>`;
const styleOf = async (page, selector, property) =>
  (await found(page, selector)).evaluate((element, name) => getComputedStyle(element)[name], property);

async function resize(page, viewport) {
  await page.setViewport(viewport);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

async function approveNote(page) {
  await say(page, 'Write a note to notes.md');
  await named(page, 'button', 'Approve').click();
  await sees(page, 'It now reads');
  await named(page, 'button', 'Send').wait();
}

test('the features are really gone', async () => {
  const page = await open(chat('endpoint="/api/chat"'));
  await named(page, 'textbox', 'Message').wait();
  const remaining = await page.evaluate(() =>
    [URL.parse, AbortSignal.any, document.body.checkVisibility, document.body.showPopover].filter(Boolean),
  );
  assert.deepEqual(remaining, []);
  assert.match(await styleOf(page, '>>> [part=send]', 'backgroundColor'), /^oklab\(0\.5 /);
});

for (const scheme of ['light', 'dark']) {
  test(`on wf, a saved conversation has a link, a tool and an approval, and can be resized: ${scheme}`, async () => {
    const html = `lang="en" style="color-scheme: ${scheme}"`;
    const page = await open(chat('endpoint="/api/chat" storage-key="ana"'), { html });
    await say(page, 'Show me what you can format');
    await found(page, '>>> [part=link][href^=http]');
    await named(page, 'button', 'Send').wait();
    await assertAccessible(page, 'wf-chat');
    await approveNote(page);
    await resize(page, PHONE);
    await assertAccessible(page, 'wf-chat');
    assert.deepEqual(page.problems, []);
    await page.reload();
    await sees(page, 'It now reads');
  });
}

test('the channel runs an approval, and asks its REST for the history after a reload', async () => {
  const page = await open(chat('protocol="channel" endpoint="/ws" storage-key="ana"'));
  await sees(page, 'Connected');
  await approveNote(page);
  page.site.requests.length = 0;
  await page.reload();
  await sees(page, 'It now reads');
  await until(() => page.site.requests.some((url) => url.includes('/events')), 'a request for the history');
  assert.deepEqual(page.problems, []);
});

for (const [name, markup] of [
  ['the launcher', `${SCRIPT}<wf-chat launcher endpoint="/api/chat"></wf-chat>`],
  ['embed.js', '<script src="/dist/browser/embed.js" data-endpoint="/api/chat"></script>'],
]) {
  test(`${name} opens an opaque panel above the page, which fills a phone's screen`, async () => {
    const page = await open(`${markup}<div style="position: fixed; inset: 0; z-index: 99999"></div>`);
    const button = await named(page, 'button', 'Open chat').waitHandle();
    assert.deepEqual(await button.boundingBox(), { x: 824, y: 644, width: 56, height: 56 });
    await button.click();
    await approveNote(page);
    assert.equal(await styleOf(page, '>>> [part=panel]', 'backgroundColor'), 'rgb(255, 255, 255)');
    await resize(page, PHONE);
    await found(page, '>>> [part=panel]:modal');
    await page.keyboard.press('Escape');
    await until(async () => !(await page.$('wf-chat[open]')), 'the panel to close');
    assert.deepEqual(page.problems, []);
  });
}

test('the console chats, opens a panel, finds a word and can be resized', async () => {
  const page = await open(
    '<script type="module" src="/dist/browser/wf-console.js"></script><wf-console style="height: 95vh" endpoint="/ws"></wf-console>',
    { viewport: { width: 1280 } },
  );
  await say(page, 'List the files');
  await sees(page, 'The project has these files');
  await named(page, 'button', 'Settings').click();
  await sees(page, 'systemPrompt');
  await named(page, 'textbox', 'Message').click();
  await page.keyboard.down('Control');
  await page.keyboard.press('f');
  await page.keyboard.up('Control');
  await named(page, 'button', 'Close search').wait();
  await page.keyboard.type('these files');
  await sees(page, '1 of ');
  await resize(page, PHONE);
  assert.deepEqual(page.problems, []);
});

test('a shut chevron points left on a right-to-left page', async () => {
  const page = await open(chat('endpoint="/api/chat"'), { html: 'lang="en" dir="rtl"' });
  await say(page, 'List the files');
  assert.equal(await styleOf(page, '>>> [aria-expanded=false] > .chevron', 'rotate'), '180deg');
});

test('an accent that comes with its text colour is used as it is', async () => {
  const page = await open(chat('endpoint="/api/chat"'), { html: 'style="--wf-accent: #ff0; --wf-accent-text: #000"' });
  assert.equal(await styleOf(page, '>>> [part=send]', 'backgroundColor'), 'color(srgb 1 1 0)');
  assert.equal(await styleOf(page, '>>> [part=send]', 'color'), 'rgb(0, 0, 0)');
});

for (const scheme of ['light', 'dark']) {
  test(`text keeps 4.5:1 whatever the accent is: ${scheme}`, async () => {
    const page = await open(chat(`endpoint="/api/chat" theme="${scheme}"`));
    await named(page, 'textbox', 'Message').wait();
    await page.$eval('wf-chat', (element) =>
      element.load([
        { role: 'user', content: 'Hi' },
        { role: 'assistant', content: '| [A link](https://example.test) |\n|-|\n| 1 |' },
      ]),
    );
    const selectors = ['a', '[part=send]', '[part=bubble]', '[part=frame]', 'th'];
    const elements = await Promise.all(selectors.map((selector) => found(page, `>>> ${selector}`)));
    const module = await page.evaluateHandle(
      `import("data:text/javascript;base64,${readFileSync('test/theme/contrast.js', 'base64')}")`,
    );
    const worst = await module.evaluate(
      ({ worstContrasts }, link, send, bubble, frame, heading) =>
        worstContrasts(document.querySelector('wf-chat'), {
          button: [send, send],
          message: [bubble, bubble],
          link: [link, frame],
          'link on a surface': [link, heading],
        }),
      ...elements,
    );
    for (const { name, accent, ratio } of worst) assert.ok(ratio >= 4.5, `${name}, ${accent}: ${ratio}`);
  });
}
