import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { startServer } from '../../demo/server/server.ts';
import { launch, named, openPage, say, sees } from '../support/page.ts';

const browser = await launch();
after(() => browser.close());

async function open(t, path) {
  const server = await startServer();
  t.after(server.close);
  const page = await openPage(browser, { width: 1100, height: 900 });
  await page.goto(server.url + path);
  return { page, read: (file) => readFileSync(join(server.workspace, file), 'utf8') };
}

for (const path of ['/', '/layout.html']) {
  test(`on ${path} the built chat runs a tool, takes an edited approval and finishes the answer`, async (t) => {
    const { page, read } = await open(t, path);
    await say(page, 'Write a note to notes.md');
    await named(page, 'button', 'Edit').click();
    await named(page, 'textbox', 'content').fill('Buy oolong');
    await named(page, 'button', 'Approve').click();
    await sees(page, 'It now reads');
    assert.equal(read('notes.md'), 'Buy oolong');
    assert.deepEqual(page.problems, []);
  });
}

test('the front page says that its model is scripted, and switches protocol with one control', async (t) => {
  const { page, read } = await open(t, '/');
  await sees(page, 'The model here is scripted');
  await page.select('#protocol', 'channel');
  await sees(page, 'Connected');
  await named(page, 'button', 'Diff').click();
  await named(page, 'button', 'Approve').click();
  await page.waitForSelector('>>> wf-diff');
  assert.match(read('src/tax.js'), /0\.21/);
  assert.deepEqual(page.problems, []);
});
