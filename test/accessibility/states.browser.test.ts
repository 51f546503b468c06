import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { expectAccessible } from '../support/axe.ts';
import { openChat } from '../support/chat.ts';
import { startChannelServer } from '../support/channel-remote.ts';
import { control } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { APPROVAL, QUESTION, TOOLS, WORDS } from '../theme/everything.ts';

const shows = (visitor, selector) => until(() => visitor.all(selector).length, selector);

/** By key, since a click could miss while views that load late move the layout. */
async function activate(visitor, name) {
  (await visitor.find(name)).focus();
  await sendKeys({ press: 'Enter' });
}

async function askApproval(visitor) {
  (await visitor.ask()).event('wf:approval_request', { ...APPROVAL, expiresAt: Date.now() + 300_000 });
  await until(() => control(visitor.chat, 'Approve')?.disabled === false, 'Approve to be enabled');
}

/** Each brings a chat to a state. */
const STATES = {
  async empty({ chat, find }) {
    chat.suggestions = ['Hello'];
    await find('Hello');
  },
  async 'a reply streaming, with a queue'({ ask, chat, sees, find, type }) {
    (await ask()).event('wf:token', { text: 'Some **words** so' });
    chat.send('And then?');
    await Promise.all([sees('Some words'), find('Take back'), type('A draft')]);
  },
  async 'Markdown, reasoning, files and sources'(visitor) {
    visitor.chat.load([QUESTION, WORDS]);
    await activate(visitor, /^Reasoned/);
    await Promise.all([visitor.sees('Some thought.'), shows(visitor, 'math'), visitor.sees('On tea')]);
  },
  async 'open tools, a diff, notices and an error that asks before Retry'(visitor) {
    visitor.chat.load([QUESTION, TOOLS]);
    await activate(visitor, /^read/);
    await activate(visitor, 'Retry');
    await Promise.all([shows(visitor, '.sign'), visitor.sees('Output'), visitor.find('Continue')]);
  },
  async 'an approval that failed to send'(visitor) {
    await askApproval(visitor);
    await visitor.press('Approve');
    (await visitor.server.next('/approve')).reply(500, { error: 'Down' });
    await visitor.sees('was not sent');
    await until(() => !control(visitor.chat, 'Approve').disabled);
  },
  async "an approval's form with a wrong value"(visitor) {
    await askApproval(visitor);
    await visitor.press('Edit');
    await visitor.fill(await until(() => visitor.all('.form textarea')[1]), 'many');
    await visitor.sees('Enter a');
  },
  async 'a message being edited'(visitor) {
    visitor.chat.load([QUESTION]);
    await activate(visitor, 'Edit message');
    await visitor.find('Cancel');
  },
  async 'the command menu'(visitor) {
    await visitor.type('/');
    await shows(visitor, '[role=listbox]');
  },
  async help(visitor) {
    await visitor.say('/help');
    await visitor.find('Close help');
  },
  async 'attachments, one of them refused'(visitor) {
    const picker = visitor.all('[type=file]')[0];
    const files = new DataTransfer();
    files.items.add(new File(['Notes'], 'notes.txt', { type: 'text/plain' }));
    files.items.add(new File([], 'empty.txt', { type: 'text/plain' }));
    picker.files = files.files;
    picker.dispatchEvent(new Event('change'));
    await Promise.all([visitor.find('Remove notes.txt'), shows(visitor, '[role=alert]')]);
  },
  async 'a connection and its session'(visitor) {
    const { url } = await startChannelServer();
    visitor.chat.endpoint = url.replace('http', 'ws');
    await shows(visitor, '.state.open');
  },
  async 'the launcher, closed with a mark'({ chat, ask, all }) {
    chat.launcher = true;
    await chat.updateComplete;
    (await ask()).answer('News');
    await until(() => all('[part=unread]:not([hidden])').length);
  },
  async "the launcher, open at the conversation list, with a row's menu"(visitor) {
    Object.assign(visitor.chat, { launcher: true, open: true, storageKey: `axe-${Date.now()}` });
    (await visitor.ask('About tea')).answer('Gladly.');
    await visitor.idle();
    await activate(visitor, 'Conversations');
    await activate(visitor, /^Actions for/);
    await visitor.find('Rename');
  },
  async 'the inspector'(visitor) {
    visitor.chat.debug = true;
    await shows(visitor, '[part=bar]');
    (await visitor.ask()).answer('Hello');
    await visitor.idle();
    visitor.all('[part=bar]')[0].focus();
    await sendKeys({ press: 'Enter' });
  },
};

describe('axe finds nothing, light and dark, in either direction', () => {
  for (const [name, reach] of Object.entries(STATES)) {
    it(name, async () => {
      const visitor = await openChat();
      // Axe judges contrast only for what is in view.
      visitor.chat.style.height = '1300px';
      await reach(visitor);
      await Promise.all(visitor.all('*').map((element) => element.updateComplete));
      await expectAccessible(visitor.chat);
    });
  }
});

describe('the audit', () => {
  it('sees into the shadow roots, and judges their colours', async () => {
    const { chat, sees } = await openChat();
    chat.style.setProperty('--wf-text', 'light-dark(#000, #444)');
    chat.load([{ role: 'assistant', content: 'Faint words' }]);
    await sees('Faint words');
    const failure = await expectAccessible(chat).catch((error) => error);
    expect(failure.actual).to.match(/dark rtl: color-contrast at .*wf-markdown/);
  });
});
