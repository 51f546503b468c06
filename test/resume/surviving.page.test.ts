// What `resume` and `keep-alive` both promise, and what happens with neither.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { sees } from '../support/page.ts';
import { until } from '../support/until.ts';
import {
  approve,
  hasButton,
  openApproval,
  press,
  send,
  startReply,
  stateOf,
  streams,
  transcript,
  useBrowser,
} from './site.ts';

const open = useBrowser();

const goAway = (page, site) => page.goto(`${site.url}/away/`);

const MOVES = {
  'a reload': (page) => page.reload(),
  'a link': (page) => Promise.all([page.waitForNavigation(), page.click('a')]),
  async Back(page, site) {
    await goAway(page, site);
    await page.evaluate(() => history.back());
    await until(() => stateOf(page).catch(() => false), 'the chat to return');
  },
};

for (const attribute of ['resume', 'keep-alive']) {
  const attributes = `${attribute} storage-key="ada"`;

  describe(attribute, () => {
    for (const [name, move] of Object.entries(MOVES)) {
      test(`a reply goes on after ${name}`, async (t) => {
        const { page, site } = await open(t, attributes);
        const call = await startReply(page, site);
        await move(page, site);
        call.say(' way');
        await streams(page, 'Half way');
        call.finish(' there');
        assert.deepEqual(await transcript(page), ['Hi', 'Half way there']);
        await sees(page, 'Half way there');
        assert.equal(site.received('chat').length, 1);
        assert.equal(site.received('stream').length > 0, attribute === 'resume');
        assert.deepEqual(page.problems, []);
      });
    }

    test('a reply that ends between pages shows whole, and only once', async (t) => {
      const { page, site } = await open(t, attributes);
      const call = await startReply(page, site);
      await goAway(page, site);
      if (attribute === 'resume') await until(() => !site.received('chat')[0].isOpen);
      call.finish(' way');
      await until(() => !site.received('chat')[0].isOpen);
      await page.goto(site.url);
      assert.deepEqual(await transcript(page), ['Hi', 'Half way']);
      await page.reload();
      await transcript(page);
      await send(page, 'Again');
      (await site.call(1)).finish('Yes');
      assert.deepEqual(await transcript(page), ['Hi', 'Half way', 'Again', 'Yes']);
    });

    test('an open approval is answered on the next page, and its tool runs once', async (t) => {
      const { page, site } = await open(t, attributes);
      await openApproval(page, site);
      await MOVES['a link'](page);
      await approve(page);
      const call = await site.call(1);
      await page.reload();
      call.finish('Saved');
      assert.deepEqual(await transcript(page), ['Write', '[done]Saved']);
      assert.ok(site.hasWritten());
      assert.deepEqual(
        site.received('approve').map(({ body }) => body.decision),
        ['approved'],
      );
      assert.equal(site.calls.length, 2);
    });

    test('Stop on the next page stops the model, for good', async (t) => {
      const { page, site } = await open(t, attributes);
      const call = await startReply(page, site);
      await page.reload();
      call.say(' way');
      await streams(page, 'Half way');
      await press(page, 'Stop');
      await until(() => call.isAborted, 'the model to be stopped');
      await page.reload();
      assert.deepEqual(await transcript(page), ['Hi', 'Half way']);
      assert.equal((await stateOf(page)).messages[1].status, 'stopped');
      assert.equal(site.received('stop').length, attribute === 'resume' ? 1 : 0);
    });

    test('a change of key stops the reply, and shows none of it', async (t) => {
      const { page, site } = await open(t, attributes);
      const call = await startReply(page, site);
      await page.$eval('wf-chat', (chat) => chat.setAttribute('storage-key', 'bob'));
      await until(() => call.isAborted, 'the model to be stopped');
      await send(page, 'Bob here');
      (await site.call(1)).finish('Hello');
      assert.deepEqual(await transcript(page), ['Bob here', 'Hello']);
    });

    test('a reply goes on while another conversation is on show', async (t) => {
      const { page, site } = await open(t, `${attributes} conversation="one"`);
      const call = await startReply(page, site);
      await page.$eval('wf-chat', (chat) => chat.setAttribute('conversation', 'two'));
      await send(page, 'Other');
      (await site.call(1)).finish('Fine');
      assert.deepEqual(await transcript(page), ['Other', 'Fine']);
      await page.$eval('wf-chat', (chat) => chat.setAttribute('conversation', 'one'));
      call.say(' way');
      await streams(page, 'Half way');
      call.finish('.');
      assert.deepEqual(await transcript(page), ['Hi', 'Half way.']);
    });
  });
}

test('resume picks a reply up after a dropped connection', async (t) => {
  const { page, site } = await open(t, 'resume');
  const call = await startReply(page, site);
  site.dropConnections();
  call.say(' way');
  await streams(page, 'Half way');
  call.finish('.');
  assert.deepEqual(await transcript(page), ['Hi', 'Half way.']);
  assert.equal(site.calls.length, 1);
});

test('with both attributes, the server keeps the run and no worker starts', async (t) => {
  const { page, site } = await open(t, 'resume keep-alive storage-key="ada"');
  const call = await startReply(page, site);
  await page.reload();
  call.finish(' way');
  assert.deepEqual(await transcript(page), ['Hi', 'Half way']);
  assert.ok(site.received('stream').length);
  assert.doesNotMatch(site.received('chat')[0].headers.referer, /worker/);
});

test('with `conversation` and no storage, the next page shows the reply under way', async (t) => {
  const { page, site } = await open(t, 'resume conversation="order/7"');
  const call = await startReply(page, site);
  assert.equal(site.received('chat')[0].body.id, 'order/7');
  await page.reload();
  await streams(page, 'Half');
  call.finish(' way');
  assert.deepEqual(await transcript(page), ['Half way']);
  assert.equal(site.received('stream').at(-1).url, '/api/chat/order%2F7/stream');
});

test('`wf-conversation` gives the id that the server sees, and that id reopens the saved conversation', async (t) => {
  const prepare = (page) =>
    page.evaluateOnNewDocument(() => {
      window.ids = [];
      addEventListener('wf-conversation', ({ detail }) => window.ids.push(detail.id), true);
    });
  const { page, site } = await open(t, 'resume storage-key="ada" conversation="first"', { prepare });
  (await startReply(page, site)).finish('.');
  await transcript(page);
  await page.$eval('wf-chat', (chat) => chat.clear());
  (await startReply(page, site)).finish(' again.');
  await transcript(page);
  const secondId = await page.evaluate(() => window.ids.at(-1));
  assert.deepEqual(
    site.received('chat').map(({ body }) => body.id),
    ['first', secondId],
  );
  await page.reload();
  assert.deepEqual(await transcript(page), ['Hi', 'Half.']);
  await page.$eval('wf-chat', (chat, id) => chat.setAttribute('conversation', id), secondId);
  assert.deepEqual(await transcript(page), ['Hi', 'Half again.']);
});

describe('neither attribute', () => {
  test('leaving cuts the reply off', async (t) => {
    const { page, site } = await open(t, 'storage-key="ada"');
    const call = await startReply(page, site);
    await page.reload();
    assert.deepEqual(await transcript(page), ['Hi', 'Half[cutOff]']);
    await until(() => call.isAborted && hasButton(page, 'Retry'), 'the model to be stopped, and Retry');
    assert.deepEqual(
      site.requests.map(({ url, body }) => [url, body.id]),
      [['/api/chat', undefined]],
    );
  });

  test('leaving rejects an open approval', async (t) => {
    const { page, site } = await open(t, 'storage-key="ada"');
    await openApproval(page, site);
    await page.reload();
    await transcript(page);
    await until(() => site.received('approve').length, 'the rejection');
    assert.deepEqual(
      site.received('approve').map(({ body }) => body.decision),
      ['rejected'],
    );
    assert.equal(await hasButton(page, 'Approve'), false);
    assert.equal(site.hasWritten(), false);
  });
});
