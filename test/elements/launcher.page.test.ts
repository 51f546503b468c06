import assert from 'node:assert/strict';
import { test } from 'node:test';
import { focusedName, SCRIPT, useSites } from '../host-page/site.ts';
import { assertAccessible } from '../support/axe-page.ts';
import { named, say, sees } from '../support/page.ts';
import { until } from '../support/until.ts';

const { open } = useSites();

const PAGE = `${SCRIPT}<a href="#" id="link">Shop</a><wf-chat launcher endpoint="/api/chat"></wf-chat>`;

const boxOf = (page, selector) =>
  page.$eval(`wf-chat >>> ${selector}`, async (element) => {
    await Promise.all(element.getAnimations().map(({ finished }) => finished));
    const { top, bottom, width, height } = element.getBoundingClientRect();
    return { top, bottom, width, height };
  });

/** Headless Chromium has no keyboard on the screen, so this reports one as a phone does: through `visualViewport`. */
const raiseKeyboard = (page, offsetTop, height) =>
  page.evaluate(
    (area) => {
      for (const [name, value] of Object.entries(area)) Object.defineProperty(visualViewport, name, { value });
      visualViewport.dispatchEvent(new Event('resize'));
    },
    { offsetTop, height },
  );

test('on a phone the panel is modal, fills the screen and stays above the keyboard', async () => {
  const page = await open(PAGE, { viewport: { width: 375, height: 667 } });
  await named(page, 'button', 'Open chat').click();
  await say(page, 'list the files');
  await sees(page, 'tax.js');
  assert.deepEqual(await boxOf(page, '.panel'), { top: 0, bottom: 667, width: 375, height: 667 });
  assert.ok(await page.$('wf-chat >>> dialog:modal [aria-live=polite]'), 'the announcer is not inert');
  await assertAccessible(page, 'wf-chat');

  await raiseKeyboard(page, 100, 330);
  assert.deepEqual(await boxOf(page, '.panel'), { top: 100, bottom: 430, width: 375, height: 330 });
  assert.ok((await boxOf(page, 'textarea')).bottom <= 430);
  await until(async () => (await boxOf(page, '.row.assistant')).bottom <= (await boxOf(page, '.log')).bottom);

  await named(page, 'button', 'Close chat').click();
  await until(async () => (await focusedName(page)) === 'Open chat');
  assert.deepEqual(page.problems, []);
});

test('on a tablet the floating panel stays above the keyboard', async () => {
  const page = await open(PAGE, { viewport: { width: 820, height: 1100 } });
  await named(page, 'button', 'Open chat').click();
  await raiseKeyboard(page, 200, 500);
  const { top, bottom } = await boxOf(page, '.panel');
  assert.ok(top >= 200 && bottom <= 700 && bottom - top > 400, `${top} to ${bottom}`);
});

test("an open panel follows the window's size, and the browser's own Back closes it", async () => {
  const page = await open(PAGE);
  await named(page, 'button', 'Open chat').click();
  for (const [width, selector] of [
    [375, ':modal'],
    [900, '[open]:not(:modal)'],
    [375, ':modal'],
  ]) {
    await page.setViewport({ width, height: 720 });
    await until(() => page.$(`wf-chat >>> .panel${selector}`));
    assert.equal(await focusedName(page), 'Message');
  }
  await page.$eval('wf-chat >>> .panel', (panel) => panel.requestClose());
  await page.waitForSelector('wf-chat:not([open])');
  assert.equal(await focusedName(page), 'Open chat');
});
