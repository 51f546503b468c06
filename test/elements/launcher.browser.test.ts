import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { frames, openChat, visit } from '../support/chat.ts';
import { focused, isShown, query } from '../support/dom.ts';
import { until } from '../support/until.ts';

async function openLauncher() {
  const visitor = await openChat({ launcher: true });
  const toggles = [];
  visitor.chat.addEventListener('wf-toggle', ({ detail }) => toggles.push(detail.open));
  const button = await visitor.find('Open chat');
  return Object.assign(visitor, {
    toggles,
    button,
    isUnread: () => isShown(query(visitor.chat, '[part=unread]')),
    async open() {
      await visitor.press('Open chat');
      await until(() => visitor.box && focused() === visitor.box, 'the text box to have the focus');
    },
  });
}

describe('the launcher', () => {
  afterEach(() => sessionStorage.clear());

  it('opens to the text box, and Escape returns to the button', async () => {
    const { chat, has, open, button, toggles } = await openLauncher();
    expect(has('Message')).to.equal(false);
    await open();
    expect(chat.hasAttribute('open')).to.equal(true);
    expect(button.ariaExpanded).to.equal('true');
    await sendKeys({ press: 'Escape' });
    await until(() => !has('Message'));
    expect(focused() === button).to.equal(true);
    expect(toggles).to.deep.equal([true, false]);
  });

  it("returns the focus to the page's own button", async () => {
    const { chat, has } = await openLauncher();
    const own = await fixture(html`<button @click=${() => (chat.open = true)}>Help</button>`);
    own.focus();
    await sendKeys({ press: 'Enter' });
    await until(() => focused().ariaLabel === 'Message');
    await sendKeys({ press: 'Escape' });
    await until(() => !has('Message'));
    expect(focused() === own).to.equal(true);
  });

  it('leaves the focus alone when it starts open, or closes while the visitor is elsewhere', async () => {
    const field = await fixture(html`<input />`);
    field.focus();
    const chat = await fixture(html`<wf-chat launcher open></wf-chat>`);
    await visit(chat).find('Message');
    await frames();
    expect(focused() === field).to.equal(true);
    chat.open = false;
    await chat.updateComplete;
    expect(focused() === field).to.equal(true);
  });

  it('lets the command menu and an IME have their Escape', async () => {
    const visitor = await openLauncher();
    await visitor.open();
    await visitor.type('/');
    await until(() => visitor.all('[role=listbox]').length);
    await sendKeys({ press: 'Escape' });
    await until(() => !visitor.all('[role=listbox]').length);
    const options = { key: 'Escape', isComposing: true, bubbles: true, composed: true };
    visitor.box.dispatchEvent(new KeyboardEvent('keydown', options));
    expect(visitor.chat.open).to.equal(true);
  });

  it('marks a reply that came while it was closed, and opens at its end', async () => {
    const visitor = await openLauncher();
    expect(visitor.isUnread()).to.equal(false);
    (await visitor.ask()).answer(`${'A line.\n\n'.repeat(60)}The end.`);
    await until(visitor.isUnread);
    expect(visitor.button.getAttribute('aria-describedby')).to.equal('unread');
    await visitor.open();
    await visitor.sees('The end.');
    const { log } = visitor;
    await until(() => log.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 2, 'the end to show');
    await visitor.press('Close chat');
    await visitor.find('Open chat');
    expect(visitor.isUnread()).to.equal(false);
  });

  it('marks an approval, but not a reply that was seen', async () => {
    const visitor = await openLauncher();
    await visitor.open();
    (await visitor.ask()).answer('Seen.');
    await visitor.idle();
    await visitor.press('Close chat');
    await visitor.find('Open chat');
    expect(visitor.isUnread()).to.equal(false);
    (await visitor.ask()).event('wf:approval_request', { id: 'a', toolCallId: 'c', name: 'pay', args: {} });
    await until(visitor.isUnread);
  });

  it("keeps the draft and the reader's place while it is closed", async () => {
    const visitor = await openLauncher();
    await visitor.open();
    visitor.chat.load(Array.from({ length: 60 }, (_, i) => ({ role: 'user', content: `Line ${i}.` })));
    await visitor.sees('Line 59.');
    await visitor.type('Half a');
    const row = await query(visitor.chat, 'wf-transcript').reveal(
      visitor.chat.controller.getSnapshot().messages[20].id,
    );
    await visitor.find('Jump to latest');
    await frames(4);
    const { id } = row.dataset;
    const place = () =>
      query(visitor.chat, `[data-id="${id}"]`)?.getBoundingClientRect().top - visitor.log.getBoundingClientRect().top;
    const before = place();
    await visitor.press('Close chat');
    await frames(4);
    await visitor.open();
    await until(() => Math.abs(place() - before) < 2, 'the same place');
    expect(visitor.box.value).to.equal('Half a');
  });

  it('stays open when it is moved, and becomes an inline chat without the attribute', async () => {
    const { chat, open, has, toggles } = await openLauncher();
    await open();
    (await fixture(html`<div></div>`)).append(chat);
    await chat.updateComplete;
    expect(query(chat, '[popover]').matches(':popover-open') && has('Message')).to.equal(true);
    expect(toggles).to.deep.equal([true]);
    chat.launcher = false;
    await until(() => !has('Close chat') && has('Message'));
  });

  it('remembers being open or closed for each storage key, and not without one', async () => {
    const visitPage = async (key, open = false) => {
      const chat = await fixture(html`<wf-chat launcher .storageKey=${key} ?open=${open}></wf-chat>`);
      await visit(chat).find(/^(Open|Close) chat$/);
      return chat;
    };
    const leave = async (chat, open) => {
      chat.open = open;
      await chat.updateComplete;
      chat.remove();
    };
    await leave(await visitPage('launcher-ana'), true);
    await leave(await visitPage(undefined), true);
    expect((await visitPage(undefined)).open).to.equal(false);
    expect((await visitPage('launcher-bo')).open).to.equal(false);
    const again = await visitPage('launcher-ana');
    expect(again.open).to.equal(true);
    await leave(again, false);
    expect((await visitPage('launcher-ana', true)).open).to.equal(false);
  });

  it('takes its size and place from custom properties and the direction', async () => {
    const { chat, button, open } = await openLauncher();
    const { clientWidth, clientHeight } = document.documentElement;
    expect(button.getBoundingClientRect().toJSON()).to.include({ right: clientWidth - 20, bottom: clientHeight - 20 });
    chat.dir = 'rtl';
    expect(button.getBoundingClientRect().left).to.equal(20);
    chat.style.cssText = `--wf-launcher-align: right; --wf-launcher-size: 40px; --wf-launcher-side: 30px;
      --wf-launcher-bottom: 50px; --wf-panel-width: 340px; --wf-panel-height: 300px`;
    const right = clientWidth - 30;
    expect(button.getBoundingClientRect().toJSON()).to.include({ right, bottom: clientHeight - 50, width: 40 });
    await open();
    const panel = query(chat, '[part=panel]');
    await Promise.all(panel.getAnimations().map(({ finished }) => finished));
    expect(panel.getBoundingClientRect().toJSON()).to.include({ right, width: 340, height: 300 });
  });
});
