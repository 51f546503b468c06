import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { ChatController } from '../../src/index.ts';
import { frames, openChat, visit } from '../support/chat.ts';
import { focused, walk } from '../support/dom.ts';
import { until } from '../support/until.ts';

const history = (count) =>
  Array.from({ length: count }, (_, n) => ({
    role: n % 2 ? 'assistant' : 'user',
    content: `Turn ${n}.${n % 2 ? '\n\nMore words.'.repeat(n % 7) : ''}`,
  }));

const lines = (count) => 'A line.\n\n'.repeat(count);
const toEnd = ({ log }) => log.scrollHeight - log.clientHeight - log.scrollTop;
const atEnd = (visitor) => until(async () => (await frames(), toEnd(visitor) < 2), 'the view to be at the end');
const topOf = (element) => element.getBoundingClientRect().top;
const isInView = (element, { log }) =>
  topOf(element) >= topOf(log) - 1 && topOf(element) < topOf(log) + log.clientHeight;
const rowOf = (visitor, words) => visitor.all('.row').find((row) => visit(row).text().startsWith(words));
const lineInView = (visitor) => visitor.all('p, .bubble').find((line) => isInView(line, visitor));

async function scrollBy(visitor, distance) {
  visitor.log.scrollTop += distance;
  await frames(4);
}

async function withHistory(messages) {
  const visitor = await openChat();
  visitor.chat.load(messages);
  await visitor.idle();
  await atEnd(visitor);
  return visitor;
}

async function streaming(text) {
  const visitor = await openChat();
  const request = (await visitor.ask()).event('wf:token', { text: `${text}Here` });
  await visitor.sees('Here');
  await atEnd(visitor);
  const grow = async (more) => {
    request.event('wf:token', { text: more });
    await visitor.sees(more.trim().split('\n').at(-1));
    await frames(4);
  };
  return Object.assign(visitor, { request, grow });
}

describe('the transcript', () => {
  it('follows a reply, stays where the reader scrolls, and follows again from the end', async () => {
    const visitor = await streaming(lines(30));
    await visitor.grow(`\n\n${lines(5)}One`);
    expect(toEnd(visitor)).to.be.below(2);
    await scrollBy(visitor, -30);
    const { scrollTop } = visitor.log;
    await visitor.grow(`\n\n${lines(5)}Two`);
    expect([visitor.log.scrollTop, visitor.has('Jump to latest')]).to.deep.equal([scrollTop, true]);
    await scrollBy(visitor, 10_000);
    await visitor.grow(`\n\n${lines(5)}Three`);
    expect([toEnd(visitor) < 2, visitor.has('Jump to latest')]).to.deep.equal([true, false]);
  });

  it('stops following at a key, and follows again after the jump or a new message', async () => {
    const visitor = await streaming(lines(40));
    for (const resume of [() => visitor.press('Jump to latest'), () => visitor.say('Next')]) {
      visitor.log.focus();
      await sendKeys({ press: 'Home' });
      await visitor.find('Jump to latest');
      await resume();
      await atEnd(visitor);
    }
  });

  it('goes on following when content shrinks and grows again between two frames', async () => {
    const visitor = await streaming(lines(60));
    const { style } = visitor.all('wf-markdown').at(-1);
    Object.assign(style, { overflow: 'hidden', height: '1200px' });
    expect(toEnd(visitor)).to.be.below(2);
    style.height = '1300px';
    await atEnd(visitor);
  });

  it('keeps a selection in the growing paragraph through the end of the reply', async () => {
    const visitor = await streaming('Select these words. ');
    const node = [...walk(visitor.log)].find(({ data }) => data?.includes('Select these'));
    const selected = new Range();
    selected.setStart(node, 7);
    selected.setEnd(node, 18);
    await visitor.grow(' and more');
    visitor.request.event('wf:done');
    await visitor.idle();
    expect([node.isConnected, `${selected}`]).to.deep.equal([true, 'these words']);
  });

  it('draws only what is near the view, and reaches the start by scrollbar and by key', async () => {
    const visitor = await withHistory(history(10_000));
    const reach = async (words) => {
      await until(
        async () => (await frames(), rowOf(visitor, words) && isInView(rowOf(visitor, words), visitor)),
        words,
      );
      expect(visitor.all('.row').length).to.be.below(40);
    };
    await reach('Turn 9999.');
    visitor.log.scrollTop = 0;
    await reach('Turn 0.');
    visitor.log.focus();
    await sendKeys({ press: 'End' });
    await reach('Turn 9999.');
    await sendKeys({ press: 'Home' });
    await reach('Turn 0.');
  });

  it('moves the text by just what the reader scrolls, though heights were guessed', async () => {
    const visitor = await withHistory(history(400));
    await scrollBy(visitor, -20_000);
    for (let step = 0; step < 12; step++) {
      const line = lineInView(visitor);
      const before = topOf(line);
      await scrollBy(visitor, -250);
      expect(topOf(line) - before).to.be.closeTo(250, 1.5);
    }
  });

  it('keeps the line being read in place when older messages arrive', async () => {
    const all = history(200).map(({ role, content: text }, n) => ({
      id: `m${n}`,
      role,
      parts: [{ id: `p${n}`, type: 'text', text }],
    }));
    let arrive;
    const connect = ({ emit }) => {
      emit({ type: 'history', messages: all.slice(180), hasOlder: true });
      return { loadOlder: async () => void (arrive = () => emit({ type: 'history', messages: all })) };
    };
    const controller = new ChatController({ transport: { eager: true, connect } });
    const visitor = visit(await fixture(html`<wf-chat style="height: 400px" .controller=${controller}></wf-chat>`));
    await visitor.sees('Turn 199.');
    await atEnd(visitor);
    await scrollBy(visitor, -100_000);
    await until(() => arrive);
    const line = lineInView(visitor);
    const before = topOf(line);
    arrive();
    await visitor.sees('Turn 179.');
    await frames(4);
    expect(topOf(line)).to.be.closeTo(before, 1.5);
  });

  const CALL = {
    role: 'assistant',
    tool_calls: [{ id: 'a', type: 'function', function: { name: 'look', arguments: '{"at":"sky"}' } }],
  };

  it('keeps the line being read in place when a card above it opens', async () => {
    const visitor = await withHistory([CALL, { role: 'assistant', content: lines(40) }]);
    await scrollBy(visitor, -200);
    const line = lineInView(visitor);
    const before = topOf(line);
    (await visitor.find(/^look/)).click();
    await visitor.sees('Arguments');
    await frames(4);
    expect(topOf(line)).to.be.closeTo(before, 1.5);
  });

  it('opens a card downward at the end of the conversation', async () => {
    const visitor = await withHistory([...history(21), CALL]);
    const head = await visitor.find(/^look/);
    const before = topOf(head);
    await visitor.press(/^look/);
    await visitor.sees('Arguments');
    await frames(4);
    expect(topOf(head)).to.be.closeTo(before, 1.5);
  });

  it('remembers an open card and a half-typed edit after they scroll away', async () => {
    const visitor = await withHistory([{ role: 'user', content: 'First' }, CALL, ...history(300)]);
    await scrollBy(visitor, -1e6);
    await visitor.press(/^look/);
    await visitor.press('Edit message');
    await visitor.fill(await until(() => focused().matches('.field') && focused()), 'Half');
    // Firefox scrolls the caret into view a frame after the last key.
    await frames(4);
    await scrollBy(visitor, 1e6);
    await atEnd(visitor);
    visitor.all('.row').at(-1).focus({ preventScroll: true });
    await scrollBy(visitor, -10);
    expect(visitor.all('wf-tool-card, .field')).to.deep.equal([]);
    await scrollBy(visitor, -1e6);
    await visitor.sees('at: "sky"');
    expect(visitor.all('.field')[0].value).to.equal('Half');
  });

  it('keeps an approval one click away when it is out of sight', async () => {
    const visitor = await streaming(lines(60));
    await scrollBy(visitor, -1000);
    visitor.request.event('wf:approval_request', { id: 'a', name: 'pay', args: {} });
    await visitor.press('Approval needed');
    const approve = await visitor.find('Approve');
    await until(() => isInView(approve, visitor) && !visitor.has('Approval needed'));
  });

  it('reveals a message that is not drawn', async () => {
    const visitor = await withHistory(history(2000));
    const row = await visitor.all('wf-transcript')[0].reveal(visitor.chat.controller.getSnapshot().messages[700].id);
    expect([visit(row).text(), isInView(row, visitor)]).to.deep.equal(['Turn 700.', true]);
  });
});
