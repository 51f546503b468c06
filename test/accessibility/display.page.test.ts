import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SCRIPT, useSites } from '../host-page/site.ts';
import { assertAccessible } from '../support/axe-page.ts';
import { named, say, sees } from '../support/page.ts';
import { QUESTION, TOOLS, WORDS } from '../theme/everything.ts';

const { open } = useSites();

const LAUNCHER = `${SCRIPT}<wf-chat launcher open endpoint="/api/chat"></wf-chat>`;

const emulate = (name, value) => async (page) =>
  (await page.createCDPSession()).send('Emulation.setEmulatedMedia', { features: [{ name, value }] });

test('at 400% zoom nothing is cut off sideways, and an approval can be edited and given', async () => {
  const page = await open(LAUNCHER, { viewport: { width: 320, height: 256 } });
  await page.$eval('wf-chat', (chat, messages) => chat.load(messages), [QUESTION, WORDS, TOOLS]);
  await say(page, 'write a note');
  await named(page, 'button', 'Edit').click();
  await named(page, 'button', 'Discard changes').wait();
  const cutOff = await page.$$eval('wf-chat >>> *', (elements) =>
    elements
      .filter(
        (element) =>
          element.matches('html, .frame, .log, wf-message-list, .card, .box') &&
          element.scrollWidth > element.clientWidth,
      )
      .map((element) => element.className),
  );
  assert.deepEqual(cutOff, []);
  assert.ok(await page.$eval('>>> .log', (log) => log.clientHeight >= 128), 'the messages get half of the screen');
  await assertAccessible(page, 'wf-chat');
  await named(page, 'button', 'Approve').click();
  await sees(page, 'I saved');
});

test('with reduced motion nothing animates', async () => {
  const animations = async (value) => {
    const page = await open(LAUNCHER, {
      prepare: emulate('prefers-reduced-motion', value),
      routes: [[/api\/chat/, () => {}]],
    });
    await say(page, 'Hi');
    await sees(page, 'Thinking');
    return page.$$eval('wf-chat >>> *', (elements) => {
      const styles = elements
        .filter((element) => element.checkVisibility())
        .flatMap((element) => [null, '::before', '::after'].map((pseudo) => getComputedStyle(element, pseudo)));
      return styles
        .filter((style) => style.animationName !== 'none' || style.transitionDuration !== '0s')
        .map((style) => `${style.animationName} ${style.transitionProperty}`);
    });
  };
  assert.ok((await animations('no-preference')).length);
  assert.deepEqual(await animations('reduce'), []);
});

test("in forced colours, controls and the visitor's messages keep an outline", async () => {
  const page = await open(LAUNCHER, { prepare: emulate('forced-colors', 'active') });
  await say(page, 'write a note');
  await named(page, 'button', 'Approve').wait();
  const unmarked = await page.$$eval('wf-chat >>> :is(button, .frame, .box, .field, .card, .bubble)', (elements) =>
    elements
      .filter((element) => {
        const { borderTopWidth, borderTopColor, backgroundColor } = getComputedStyle(element);
        const isOutlined = borderTopWidth !== '0px' && ![backgroundColor, 'rgba(0, 0, 0, 0)'].includes(borderTopColor);
        return !isOutlined && !element.matches('.card > .head');
      })
      .map((element) => element.className),
  );
  assert.deepEqual(unmarked, []);
});
