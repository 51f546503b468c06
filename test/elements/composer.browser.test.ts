import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { centreOf, openChat, visit } from '../support/chat.ts';
import { shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

const composerText = (visitor) => shownText(visitor.all('wf-composer')[0]);
const sentTexts = (visitor) => visitor.heard('wf-send').map(({ text }) => text);
const lastText = (request) => request.json.messages.at(-1).content;

describe('<wf-composer>', () => {
  it('grows on Shift+Enter, and sends on Enter', async () => {
    const visitor = await openChat();
    await visitor.type('One');
    const height = visitor.box.offsetHeight;
    for (const keys of [{ down: 'Shift' }, { press: 'Enter' }, { up: 'Shift' }, { type: 'two' }]) await sendKeys(keys);
    expect(visitor.box.offsetHeight).to.be.above(height);
    await sendKeys({ press: 'Enter' });
    expect(lastText(await visitor.server.next())).to.equal('One\ntwo');
    expect([visitor.box.value, visitor.box.offsetHeight]).to.deep.equal(['', height]);
  });

  for (const [order, init] of Object.entries({
    'while composing': { isComposing: true },
    'just after': { keyCode: 229 },
  })) {
    it(`leaves an IME's Enter alone ${order}, in the composer and in an edit`, async () => {
      const visitor = await openChat();
      (await visitor.ask()).answer('Yes');
      await visitor.idle();
      await visitor.type('cha');
      await visitor.press('Edit message');
      await until(() => visitor.all('textarea').length === 2);
      for (const field of visitor.all('textarea')) {
        field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, composed: true, ...init }));
      }
      await visitor.idle();
      expect(sentTexts(visitor)).to.deep.equal(['Hi']);
    });
  }

  it('sends once for three Enters', async () => {
    const visitor = await openChat();
    await visitor.say('Once');
    await sendKeys({ press: 'Enter' });
    await sendKeys({ press: 'Enter' });
    expect(sentTexts(visitor)).to.deep.equal(['Once']);
  });

  it('does not put Stop under a second click on Send', async () => {
    const visitor = await openChat();
    await visitor.type('Once');
    const position = centreOf(await visitor.find('Send'));
    await sendMouse({ type: 'click', position });
    await visitor.find('Stop');
    await sendMouse({ type: 'click', position });
    expect([sentTexts(visitor), visitor.heard('wf-done')]).to.deep.equal([['Once'], []]);
  });

  it('keeps what is typed during a reply', async () => {
    const visitor = await openChat();
    await visitor.say('One');
    await sendKeys({ type: 'next' });
    (await visitor.server.next()).answer('Done');
    await visitor.idle();
    expect(visitor.box.value).to.equal('next');
  });

  it('queues messages during a run, where one can be taken back', async () => {
    const visitor = await openChat();
    const first = await visitor.ask();
    await visitor.say('Two');
    await visitor.say('Three');
    await until(() => /Queued Two .*Queued Three/.test(composerText(visitor)));
    await visitor.press('Take back');
    await until(() => visitor.box.value === 'Two');
    first.answer('Done');
    expect(lastText(await visitor.server.next())).to.equal('Three');
  });

  it('stops a run, keeps its text, and holds the queue', async () => {
    const visitor = await openChat();
    const first = (await visitor.ask()).event('wf:token', { text: 'Half' });
    await visitor.sees('Half');
    await visitor.say('Later');
    await visitor.press('Stop');
    await until(() => first.closed);
    await visitor.sees('Half Stopped');
    expect(visitor.server.requests).to.have.length(1);
    await visitor.press('Send now');
    expect(lastText(await visitor.server.next())).to.equal('Later');
  });

  it('works alone, through events', async () => {
    const heard = [];
    const note = ({ type, detail }) => heard.push(detail?.text ?? type);
    const visitor = visit(await fixture(html`<wf-composer busy @wf-send=${note} @wf-stop=${note}></wf-composer>`));
    await visitor.say('Alone');
    await visitor.press('Stop');
    expect([heard, visitor.box.value]).to.deep.equal([['Alone', 'wf-stop'], '']);
  });
});

describe('slash commands', () => {
  const options = (visitor) => visitor.all('[role=option]').map((option) => shownText(option).split(' ')[0]);

  it('are offered as they are typed, and chosen by keyboard', async () => {
    const ran = [];
    const visitor = await openChat({ commands: [{ name: 'code', run: (words) => ran.push(words) }] });
    await visitor.type('/');
    await until(() => options(visitor).join() === '/help,/clear,/code');
    await sendKeys({ type: 'c' });
    await sendKeys({ press: 'ArrowDown' });
    await sendKeys({ press: 'Tab' });
    await visitor.say('two words');
    await until(() => ran.length);
    expect([ran, visitor.box.value, sentTexts(visitor)]).to.deep.equal([['two words'], '', []]);
  });

  it('include /clear and /help', async () => {
    const visitor = await openChat();
    (await visitor.ask()).answer('Old');
    await visitor.sees('Old');
    await visitor.say('/clear');
    await visitor.sees('How can I help?');
    await visitor.say('/help');
    await until(() => composerText(visitor).includes('Shift+Enter'));
    expect(sentTexts(visitor)).to.deep.equal(['Hi']);
  });

  it('leave other text that starts with a slash as it is', async () => {
    const visitor = await openChat();
    const texts = ['/etc/hosts is empty', '/precise', '/clear the table first'];
    for (const text of texts) {
      await visitor.say(text);
      await until(() => !visitor.box.value);
    }
    await visitor.type('/cl');
    await until(() => options(visitor).length);
    await sendKeys({ press: 'Escape' });
    await sendKeys({ press: 'Enter' });
    expect(sentTexts(visitor)).to.deep.equal([...texts, '/cl']);
  });

  it('give nothing back to another conversation when one fails late', async () => {
    let fail;
    const visitor = await openChat({ commands: [{ name: 'go', run: () => new Promise((_, no) => (fail = no)) }] });
    await visitor.say('/go north');
    await until(() => fail);
    visitor.chat.controller.open({});
    fail(new Error('No road'));
    await visitor.idle();
    expect([visitor.box.value, visitor.all('[role=alert]')]).to.deep.equal(['', []]);
  });

  it('say why one failed, and give its text back', async () => {
    const visitor = await openChat({ commands: [{ name: 'go', run: () => Promise.reject(new Error('No road')) }] });
    await visitor.say('/go north');
    await until(() => composerText(visitor).includes('/go failed. No road'));
    expect(visitor.box.value).to.equal('/go north');
  });
});
