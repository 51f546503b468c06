import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { openChat } from '../support/chat.ts';
import { control, focused, isShown } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { APPROVAL, QUESTION, TOOLS, WORDS } from '../theme/everything.ts';

async function press(keys) {
  const [key, modifier] = keys.split('+').reverse();
  if (modifier) await sendKeys({ down: modifier });
  await sendKeys({ press: key });
  if (modifier) await sendKeys({ up: modifier });
}

async function reach(visitor, name, key = 'Shift+Tab') {
  const target = await until(() => !control(visitor.chat, name)?.disabled && control(visitor.chat, name), name);
  for (let presses = 0; focused() !== target; presses++) {
    expect(presses, `presses of ${key} to reach ${name}`).to.be.below(15);
    await press(key);
  }
}

describe('with the keyboard alone', () => {
  it('Tab reaches every control, and each shows that it has the focus', async () => {
    const visitor = await openChat();
    visitor.chat.style.height = '1500px';
    visitor.chat.load([QUESTION, WORDS, TOOLS]);
    for (const drawn of ['.sign', '.head', 'math', '[part~=footnotes]'])
      await until(() => visitor.all(drawn).length, drawn);
    await Promise.all(visitor.all('*').map((element) => element.updateComplete));
    const left = new Set(visitor.all(':is(button, a[href], summary, input, textarea):not(:disabled)').filter(isShown));
    expect(left.size).to.be.above(15);
    (await visitor.find('New chat')).focus();
    left.delete(focused());
    for (let presses = 0; focused() !== visitor.box && presses < 80; presses++) {
      await press('Tab');
      left.delete(focused());
      const { outlineStyle } = getComputedStyle(focused().closest('[part=box]:has(textarea:focus)') ?? focused());
      expect(outlineStyle, focused().outerHTML.slice(0, 120)).not.to.equal('none');
      await until(() => focused().checkVisibility({ opacityProperty: true }), 'the focused control to show');
    }
    expect([...left].map((element) => element.outerHTML.slice(0, 120))).to.deep.equal([]);
  });

  it('a visitor writes two lines, approves a tool and stops the reply', async () => {
    const visitor = await openChat();
    await visitor.type('One');
    await press('Shift+Enter');
    await visitor.say('Two');
    const run = await visitor.server.next('/chat');
    expect(run.json.messages.at(-1).content).to.equal('One\nTwo');
    run.event('wf:approval_request', APPROVAL);
    await visitor.find('Approve');
    expect(focused() === visitor.box).to.equal(true);
    await reach(visitor, 'Approve');
    await press(' ');
    (await visitor.server.next('/approve')).reply(200, { ok: true });
    await visitor.sees('Approved');
    expect(focused().localName).not.to.equal('body');
    await reach(visitor, 'Stop', 'Tab');
    await press('Enter');
    await visitor.sees('Stopped');
    expect(focused() === visitor.box).to.equal(true);
  });

  it('Home and End go to the ends of a long conversation', async () => {
    const visitor = await openChat();
    visitor.chat.load(Array.from({ length: 300 }, (_, i) => ({ role: 'user', content: `Line ${i}.` })));
    await visitor.sees('Line 299.');
    await until(() => visitor.log.scrollTop > 0, 'the view to reach the end');
    visitor.log.focus();
    await press('Home');
    await visitor.sees('Line 0.');
    await press('End');
    await visitor.sees('Line 299.');
  });

  it('Escape undoes one thing at a time: an edit, the conversation list, then the launcher', async () => {
    const visitor = await openChat({ launcher: true, open: true, storageKey: `keys-${Date.now()}` });
    (await visitor.ask()).answer('Hello');
    await visitor.idle();
    visitor.box.focus();
    for (const [opener, opened] of [
      ['Edit message', 'Cancel'],
      ['Conversations', 'Close conversations'],
    ]) {
      await reach(visitor, opener);
      await press('Enter');
      await visitor.find(opened);
      await until(() => focused().matches('textarea, [role=dialog]'));
      await press('Escape');
      await until(() => !visitor.has(opened));
      expect(visitor.chat.open, `open after ${opener}`).to.equal(true);
    }
    await press('Escape');
    await visitor.find('Open chat');
  });
});
