import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { expectAccessible } from '../support/axe.ts';
import { centreOf, frames, openChat } from '../support/chat.ts';
import { control, controls, focused, query, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

const contents = (request) => request.json.messages.map(({ content }) => content);
const counts = (visitor) => visitor.all('[part=versions]').map(shownText);
const fail = (request) => request.reply(500, { error: 'Down' });
const runTool = (request) =>
  request.event('wf:tool_call', { id: 'a', name: 'pay', args: {} }).event('wf:tool_result', { id: 'a', ok: true });

async function turn(visitor, text, reply) {
  (await visitor.ask(text)).answer(reply);
  await visitor.idle();
}

/** A chat whose last question has each of these replies as a version. */
async function withReplies(replies, earlier = []) {
  const visitor = await openChat();
  visitor.chat.load(earlier);
  await turn(visitor, 'Hi', replies[0]);
  for (const reply of replies.slice(1)) {
    await visitor.press('Regenerate');
    (await visitor.server.next()).answer(reply);
    await visitor.idle();
  }
  return visitor;
}

async function edit(visitor, text) {
  await visitor.press('Edit message');
  await visitor.fill(await until(() => focused().matches('.field') && focused()), text);
  await sendKeys({ press: 'Enter' });
}

describe('versions', () => {
  it('switch by keyboard, keep the focus, and are announced', async () => {
    const visitor = await withReplies(['One', 'Two', 'Three']);
    expect([counts(visitor), control(visitor.chat, 'Next version').disabled]).to.eql([['3 / 3'], true]);
    await expectAccessible(visitor.chat);
    await visitor.press('Previous version');
    await visitor.sees('Hi Two 2 / 3');
    expect(focused().ariaLabel).to.equal('Previous version');
    expect(query(visitor.chat, '[aria-live=polite]').lastChild.textContent).to.equal('Version 2 of 3');
    await sendKeys({ press: 'Enter' });
    await visitor.sees('Hi One 1 / 3');
    expect([focused().ariaLabel, control(visitor.chat, 'Previous version').disabled]).to.eql(['Next version', true]);
    expect(contents(await visitor.ask('More'))).to.eql(['Hi', 'One', 'More']);
  });

  it('of a question switch all that followed, and show with no pointer near', async () => {
    const visitor = await openChat();
    await turn(visitor, 'Tea', 'Green');
    await turn(visitor, 'Milk', 'No');
    await edit(visitor, 'Coffee');
    (await visitor.server.next()).answer('Black');
    await visitor.idle();
    await visitor.press('Message');
    expect(getComputedStyle(control(visitor.chat, 'Previous version')).opacity).to.equal('1');
    await visitor.press('Previous version');
    await visitor.sees('Tea 1 / 2 Green Milk No');
  });

  it('cannot be switched during a run', async () => {
    const visitor = await withReplies(['One', 'Two']);
    const disabled = () => controls(visitor.chat, /version$/).map((button) => button.disabled);
    await visitor.press('Regenerate');
    const request = (await visitor.server.next()).event('wf:token', { text: 'Three' });
    await visitor.sees('Three 3 / 3');
    expect(disabled()).to.eql([true, true]);
    request.event('wf:done').end();
    await visitor.idle();
    expect(disabled()).to.eql([false, true]);
    await visitor.ask('More');
    await visitor.sees('Thinking');
    expect(disabled()).to.eql([true, true]);
  });

  it('are hidden where the server owns the history', async () => {
    const visitor = await withReplies(['One', 'Two']);
    expect(counts(visitor)).to.eql(['2 / 2']);
    visitor.chat.controller.dispatch({ type: 'capabilities', capabilities: { rewrite: false } });
    await until(() => !counts(visitor).length);
  });

  for (const isAtEnd of [true, false]) {
    it(`leave their buttons where they were, ${isAtEnd ? 'at the end' : 'in the middle'} of a long chat`, async () => {
      const earlier = Array.from({ length: 60 }, (_, i) => ({ role: i % 2 ? 'assistant' : 'user', content: `N${i}` }));
      const visitor = await withReplies(['Long\n\n'.repeat(80), 'Short'], earlier);
      const { controller } = visitor.chat;
      for (const name of isAtEnd ? [] : ['Previous version', 'Next version']) {
        await visitor.press(name);
        const reply = controller.getSnapshot().messages.at(-1);
        await turn(visitor, 'More', 'After\n\n'.repeat(20));
        await query(visitor.chat, 'wf-transcript').reveal(reply.id);
      }
      const height = () => centreOf(visitor.all('[part=versions]')[0])[1];
      await frames(4);
      const before = height();
      for (const [name, count] of [
        ['Previous version', '1 / 2'],
        ['Next version', '2 / 2'],
      ]) {
        await visitor.press(name);
        await visitor.sees(count);
        await frames(6);
        expect(height()).to.be.closeTo(before, 1);
      }
    });
  }

  it('run from right to left, in Arabic', async () => {
    const visitor = await withReplies(['One', 'Two']);
    Object.assign(visitor.chat, { lang: 'ar', dir: 'rtl' });
    const [previous, next] = [await visitor.find('النسخة السابقة'), await visitor.find('النسخة التالية')];
    expect(centreOf(previous)[0]).to.be.above(centreOf(next)[0]);
    expect(getComputedStyle(previous.firstElementChild).rotate).to.equal('180deg');
  });

  it('are not read again for each token', async () => {
    const visitor = await openChat();
    const reply = (id) => ({ id, role: 'assistant', status: 'done', parts: [{ id, type: 'text', text: id }] });
    const otherVersions = Array.from({ length: 999 }, (_, i) => ({ message: reply(`v${i}`) }));
    visitor.chat.load([
      { role: 'user', content: 'Hi' },
      { ...reply('last'), otherVersions },
    ]);
    await visitor.press('Regenerate');
    const request = (await visitor.server.next()).event('wf:token', { text: 'High' });
    await visitor.sees('High 1,001 / 1,001');
    const { message } = visitor.chat.controller.getSnapshot().tree[500];
    const { id } = message;
    let reads = 0;
    Object.defineProperty(message, 'id', {
      get() {
        reads++;
        return id;
      },
    });
    request.event('wf:token', { text: ' water' });
    await visitor.sees('High water');
    expect(reads).to.equal(0);
  });
});

describe('an attempt that fails before any content', () => {
  it('leaves a half reply in view, with one Retry', async () => {
    const visitor = await openChat();
    (await visitor.ask()).event('wf:token', { text: 'Half' }).end();
    await visitor.press('Retry');
    fail(await visitor.server.next());
    await visitor.sees('Down');
    expect([visitor.text().includes('Half'), controls(visitor.chat, 'Retry').length]).to.eql([true, 1]);
    await expectAccessible(visitor.chat);
    await visitor.press('Retry');
    (await visitor.server.next()).answer('Whole');
    await visitor.idle();
    expect(visitor.text()).to.equal('Hi Whole 2 / 2');
  });

  it('leaves every turn after an edit, and Retry sends the edit, asking first about a tool', async () => {
    const visitor = await openChat();
    await turn(visitor, 'Tea', 'Green');
    runTool(await visitor.ask('Buy')).answer('Paid');
    await visitor.idle();
    await edit(visitor, 'Coffee');
    await visitor.press('Continue');
    fail(await visitor.server.next());
    await visitor.sees('Down');
    expect(visitor.text()).to.match(/^Tea 1 \/ 2 Green Buy .*Paid .*Down .*Retry$/);
    await visitor.press('Retry');
    await visitor.sees('may run again');
    expect([visitor.server.requests.length, controls(visitor.chat, 'Continue').length]).to.eql([3, 1]);
    await visitor.press('Continue');
    const request = await visitor.server.next();
    request.answer('Black');
    await visitor.idle();
    expect([contents(request), visitor.text()]).to.eql([['Coffee'], 'Coffee 2 / 2 Black']);
  });
});

describe('the question whether a tool may run again', () => {
  async function asked() {
    const visitor = await withReplies(['One']);
    await visitor.press('Regenerate');
    runTool(await visitor.server.next()).answer('Paid');
    await visitor.press('Regenerate');
    await visitor.find('Continue');
    return visitor;
  }

  it('goes when the visitor sends another message', async () => {
    const visitor = await asked();
    const request = await visitor.ask('More');
    await until(() => !visitor.has('Continue'));
    request.answer('Later');
    await visitor.idle();
    expect(visitor.has('Continue')).to.equal(false);
  });

  it('goes when they switch version, and does not come back', async () => {
    const visitor = await asked();
    await visitor.press('Previous version');
    await visitor.press('Next version');
    await visitor.sees('Paid');
    expect(visitor.has('Continue')).to.equal(false);
  });

  it('goes with the edit that it was about', async () => {
    const visitor = await asked();
    await edit(visitor, 'Other');
    await visitor.press('Cancel', visitor.all('.editor')[0]);
    await until(() => !visitor.has('Continue'));
  });
});

describe('editing a message with files', () => {
  it('removes one, and sends what is left with no text', async () => {
    const visitor = await openChat();
    const file = (name) => ({ type: 'attachment', name, mediaType: 'text/plain', text: `In ${name}` });
    visitor.chat.controller.send('Read', [file('a.txt'), file('b.txt')]);
    (await visitor.server.next()).answer('Done');
    await visitor.press('Edit message');
    await visitor.press('Remove a.txt');
    await until(() => !visitor.has('Remove a.txt') && focused().matches('.field'));
    await expectAccessible(visitor.chat);
    await visitor.fill(focused(), '');
    await visitor.press('Send', visitor.all('.editor')[0]);
    expect((await visitor.server.next()).body)
      .to.include('In b.txt')
      .and.not.match(/a\.txt|Read/);
    await until(() => visitor.text().startsWith('b.txt 2 / 2'));
  });
});
