import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSites } from '../host-page/site.ts';
import { assertAccessible } from '../support/axe-page.ts';
import { named, sees } from '../support/page.ts';

const { open } = useSites();

test('the playground restyles its chat with the CSS that it offers', async () => {
  const page = await open('', { path: '/theme.html', viewport: { width: 1200, height: 900 } });
  await page.browserContext().overridePermissions(page.site.url, ['clipboard-read', 'clipboard-sanitized-write']);
  await sees(page, 'Iron teapot');
  await named(page, 'button', 'Forest').click();
  await page.focus('[name=radius]');
  await page.keyboard.press('ArrowRight');
  const look = await page.$eval('>>> .frame', (frame) => {
    const { borderRadius, backgroundColor } = getComputedStyle(frame);
    return [borderRadius, backgroundColor];
  });
  assert.deepEqual(look, ['19px', 'rgb(251, 253, 249)']);
  await named(page, 'button', 'Copy CSS').click();
  await sees(page, 'Copied');
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    ':root {\n  --wf-accent: #1f7a4d;\n  --wf-background: light-dark(#fbfdf9, #111a15);\n  --wf-radius: 19px;\n}',
  );
  await assertAccessible(page, 'body');
  assert.deepEqual(page.problems, []);
});
