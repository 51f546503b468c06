import { expect } from '@open-wc/testing';
import { click, openChat } from '../support/chat.ts';
import { query, queryAll, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

async function debugging(properties = {}) {
  const page = await openChat({ debug: true, ...properties });
  const inspector = await until(() => query(page.chat, 'wf-inspector')?.hasUpdated && query(page.chat, 'wf-inspector'));
  await click(query(inspector, 'summary'));
  const shows = (words) => until(() => shownText(inspector).includes(words), `"${words}" in the inspector`);
  await shows('Send a message');
  return Object.assign(page, { inspector, shows });
}

describe('the inspector', () => {
  it('shows events as they come, as text, with their time and their numbers whole', async () => {
    const { ask, shows, inspector } = await debugging();
    const request = await ask();
    request.write('event: x:note\ndata: {"n":9007199254740993,"html":"<img src=x>"}\n\n');
    await shows('x:note {"n":9007199254740993,"html":"<img src=x>"}');
    expect(shownText(inspector)).to.match(/\d\.\d{3} s x:note/);
    request.answer('Fine');
    await shows('wf · 4 events');
    expect(shownText(inspector)).not.to.contain('problem');
    await expect(inspector).to.be.accessible();
  });

  for (const [mistake, answer, words] of [
    [
      'a result with no call',
      (r) => r.event('wf:tool_result', { id: 'c9', ok: true }).event('wf:done'),
      'A result with no call: "c9". Send wf:tool_call first',
    ],
    ['no end event', (r) => r.event('wf:token', { text: 'a' }).end(), 'no end event. End every run with wf:done'],
    ['another protocol', (r) => r.event('', { type: 'RUN_STARTED' }), 'Set protocol="ag-ui"'],
    ['a failed request', (r) => r.reply(500, 'Disk full'), 'The request failed. Disk full'],
  ]) {
    it(`names ${mistake}, with its fix`, async () => {
      const { ask, shows, inspector } = await debugging();
      answer(await ask());
      await shows(words);
      expect(shownText(inspector)).to.contain('1 problem');
      await expect(inspector).to.be.accessible();
    });
  }

  it('draws only the latest events until asked for more', async () => {
    const { ask, shows, press, inspector } = await debugging();
    (await ask()).write('event: x:tick\ndata: 1\n\n'.repeat(297)).answer('Done');
    await shows('300 events');
    expect(queryAll(inspector, '.event')).to.have.length(200);
    await press('Show earlier events');
    await until(() => queryAll(inspector, '.event').length === 300);
    await press('Clear', inspector);
    await shows('Inspector 0 events');
  });

  it('exports the runs with no header, address or extra field', async () => {
    const { chat, server, shows, press } = await debugging({
      headers: { authorization: 'secret' },
      body: { key: 'secret' },
    });
    chat.endpoint += '?key=secret';
    await chat.updateComplete;
    chat.send('Hi');
    (await server.next()).answer('Fine');
    await shows('3 events');
    chat.send('Again');
    (await server.next()).reply(500);
    await shows('1 problem');

    const { click: save } = HTMLAnchorElement.prototype;
    const saved = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        HTMLAnchorElement.prototype.click = save;
        resolve(fetch(this.href).then((response) => response.text()));
      };
    });
    await press('Export');
    expect(await saved).not.to.match(/secret|127\.0\.0\.1/);
    const { runs } = JSON.parse(await saved);
    expect(runs.map(({ prompt, events, ending }) => [prompt, events.length, ending])).to.eql([
      ['Hi', 3, undefined],
      ['Again', 0, 'server'],
    ]);
  });
});
