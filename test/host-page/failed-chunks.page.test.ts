import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { found, named, say, sees } from '../support/page.ts';
import { file, missing, SCRIPT, useSites } from './site.ts';

const { open } = useSites();

/** Fails each chunk that was built from a source file that matches. Chunk names are the bundler's business. */
const failing = (source) => [
  /chunks\/.*\.js$/,
  (outgoing) => {
    const map = `.${outgoing.req.url}.map`;
    const sources = existsSync(map) ? JSON.parse(readFileSync(map, 'utf8')).sources : [];
    return sources.some((path) => source.test(path)) && missing(outgoing);
  },
];

const VIEWS = {
  'every view': /elements\/[\w-]+\/view\.ts/,
  'the views of cards and Markdown': /elements\/(markdown|approval-card|tool-card)\/view\.ts/,
};

for (const [what, source] of Object.entries(VIEWS)) {
  test(`without ${what}, text shows plainly and an approval can be refused`, async () => {
    const page = await open(`${SCRIPT}<wf-chat endpoint="/api/chat"></wf-chat>`, { routes: [failing(source)] });
    await say(page, 'write a note');
    await sees(page, 'write it once you agree');
    await named(page, 'button', 'Reject').wait();
    assert.equal(await page.$('::-p-aria(Approve)'), null);
    await named(page, 'button', 'Reject').click();
    await sees(page, 'I wrote nothing');
  });
}

test('without its language and its launcher, the chat still works in English', async () => {
  const page = await open(`${SCRIPT}<wf-chat launcher lang="ja" endpoint="/api/chat"></wf-chat>`, {
    routes: [failing(/locales\/ja|launcher\/launcher\.ts/)],
  });
  await page.locator('>>> summary').click();
  await say(page, 'list the files');
  await sees(page, 'The project has these files');
});

test('a reply that comes before its view shows plainly, and is drawn and announced once the view comes', async () => {
  const held = [];
  const hold = (outgoing) => held.push(() => file('text/javascript', readFileSync(`.${outgoing.req.url}`))(outgoing));
  const page = await open(`${SCRIPT}<wf-chat endpoint="/api/chat"></wf-chat>`, { routes: [[/chunks\/reply-/, hold]] });
  await say(page, 'show me markdown');
  await found(page, '>>> p.plain::-p-text(|)');
  await page.waitForFunction(() => !document.querySelector('wf-chat').controller.getSnapshot().live);
  await page.$eval('>>> [aria-live=polite]', (region) => {
    new MutationObserver(() => (window.said ||= region.textContent)).observe(region, { childList: true });
  });
  held.forEach((release) => release());
  await found(page, '>>> table');
  await page.waitForFunction(() => window.said);
});
