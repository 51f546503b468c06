import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { named } from '../support/page.ts';
import { until } from '../support/until.ts';
import {
  approve,
  hasButton,
  openApproval,
  press,
  secondTab,
  startReply,
  stateOf,
  streams,
  transcript,
  useBrowser,
} from './site.ts';

const open = useBrowser();

const KEY = 'storage-key="ada"';

const ENDINGS = {
  closes: (page) => page.close(),
  async crashes(page) {
    const crashed = new Promise((resolve) => page.once('error', resolve));
    // The command is never answered.
    (await page.createCDPSession()).send('Page.crash').catch(() => {});
    await crashed;
  },
};

/** Decides in the same task as any other tab's call, which a click could not. */
const decide = (page) =>
  page.$eval('wf-chat', ({ controller }) => {
    const [request] = controller.getSnapshot().run.requests;
    if (request) controller.decide(request.id, { type: 'approve' });
  });

for (const [where, hostname] of [
  ['with Web Locks', '127.0.0.1'],
  ['on plain http', 'plain.test'],
]) {
  describe(where, () => {
    const APPROVERS = {
      'the owner': (owner) => approve(owner),
      'the follower': (_, follower) => approve(follower),
      both: (...tabs) => Promise.all(tabs.map(decide)),
    };
    for (const [who, approveIn] of Object.entries(APPROVERS)) {
      test(`a second tab follows an open approval, and approving in ${who} runs the tool once`, async (t) => {
        const { page, site } = await open(t, KEY, { hostname });
        assert.equal(await page.evaluate(() => 'locks' in navigator), hostname !== 'plain.test');
        await openApproval(page, site);
        const follower = await secondTab(page);
        await named(follower, 'button', 'Approve').wait();
        await until(async () => !(await stateOf(follower)).isLoading);
        assert.ok(await hasButton(follower, 'Stop'));
        assert.equal(await hasButton(follower, 'Retry'), false);
        await approveIn(page, follower);
        (await site.call(1)).finish('Saved');
        for (const tab of [page, follower]) assert.deepEqual(await transcript(tab), ['Write', '[done]Saved']);
        assert.ok(site.hasWritten());
        assert.deepEqual(
          site.requests.map(({ url }) => url),
          ['/api/chat', '/api/approve'],
        );
      });
    }

    test('Stop in the follower stops the run', async (t) => {
      const { page, site } = await open(t, `resume ${KEY}`, { hostname });
      const call = await startReply(page, site);
      const follower = await secondTab(page);
      await streams(follower, 'Half');
      await press(follower, 'Stop');
      await until(() => call.isAborted, 'the model to be stopped');
      for (const tab of [page, follower]) {
        assert.deepEqual(await transcript(tab), ['Hi', 'Half']);
        assert.equal((await stateOf(tab)).messages[1].status, 'stopped');
      }
      assert.equal(site.received('stop').length, 1);
    });

    for (const [ending, end] of Object.entries(ENDINGS)) {
      async function loseOwner(t, attributes) {
        const { page, site } = await open(t, `${attributes} ${KEY}`, { hostname });
        const call = await startReply(page, site);
        const follower = await secondTab(page);
        await streams(follower, 'Half');
        await end(page);
        return { follower, site, call };
      }

      // A worker may share its process with the page that started it, and so crash with it.
      for (const attribute of ending === 'closes' ? ['resume', 'keep-alive'] : ['resume']) {
        test(`with ${attribute}, the follower reads on when the owner ${ending}`, async (t) => {
          const { follower, site, call } = await loseOwner(t, attribute);
          call.say(' way');
          await streams(follower, 'Half way');
          call.finish('.');
          assert.deepEqual(await transcript(follower), ['Hi', 'Half way.']);
          assert.equal(site.received('chat').length, 1);
        });
      }

      test(`with neither, the follower shows the reply cut off when the owner ${ending}`, async (t) => {
        const { follower } = await loseOwner(t, '');
        assert.deepEqual(await transcript(follower), ['Hi', 'Half[cutOff]']);
        await named(follower, 'button', 'Retry').wait();
      });

      if (ending === 'crashes') {
        test('with keep-alive, the follower does not wait for a worker that crashed too', async (t) => {
          const { follower, call } = await loseOwner(t, 'keep-alive');
          call.finish(' way');
          assert.match((await transcript(follower))[1], /^Half( way|\[cutOff\])$/);
        });
      }
    }
  });
}
