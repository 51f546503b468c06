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
  await sees(page, 'unchanged lines');
  assert.match(read('src/tax.js'), /0\.2;/);
  await named(page, 'button', 'Diff').click();
  await sees(page, 'The rate is 20% now');
  await named(page, 'button', 'Approve').click();
  await sees(page, 'Done. The tax rate');
  assert.match(read('src/tax.js'), /0\.21;/);
  assert.deepEqual(page.problems, []);
});

test('each of the front page’s buttons shows its feature at once, even while an approval waits', async (t) => {
  const { page } = await open(t, '/');
  await sees(page, 'The model here is scripted');
  for (const [name, text] of [
    ['Approval', 'Allow write_file?'],
    ['Your own tool card', 'The project has these files'],
    ['Attachments', 'order.txt'],
    ['Hostile reply', 'attacker.example'],
    ['10,000 messages', 'What is 5000 squared?'],
  ]) {
    await page.locator(`#prompts ::-p-text(${JSON.stringify(name)})`).click();
    await sees(page, text);
    if (name === 'Your own tool card') await page.waitForSelector('.files span');
  }
  assert.deepEqual(page.problems, []);
});

test('a layout with no transcript still shows an error', async (t) => {
  const { page } = await open(t, '/layout.html');
  await say(page, 'Show me an error');
  await page.waitForSelector('[role=alert]:not(:empty)');
});
