import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { focused, queryAll, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { exchange, openConsole, shortcut, spyOnFetch, startReference } from './setup.ts';

const filler = (count) => Array.from({ length: count }, (_, n) => exchange(`Question ${n}`, `Answer ${n}`)).flat();

async function find(events, text, properties) {
  const server = await startReference();
  const id = await server.seed(events);
  const user = await openConsole(server, properties);
  user.element.controller.open({ session: { id } });
  await until(() => user.state().messages.length);
  user.box.focus();
  await shortcut('f');
  await until(() => focused().getAttribute('aria-label') === 'Find in conversation' && focused().localName === 'input');
  if (text) await sendKeys({ type: text });
  return user;
}

/** Waits until the marked hit is in view, in a block that holds these words, and gives its text. */
const marked = (user, words) =>
  until(() => {
    const [range] = CSS.highlights.get('wf-current-match') ?? [];
    if (!range?.commonAncestorContainer.textContent.includes(words)) return false;
    const [hit, view] = [range, user.log].map((box) => box.getBoundingClientRect());
    return hit.top >= view.top && hit.bottom <= view.bottom && `${range}`;
  }, `a mark in "${words}"`);

describe('finding in the console’s conversation', () => {
  it('steps through hits that are not drawn, across marks, accents and case', async () => {
    const events = [...exchange('Is the café open?', 'The **Café** is'), ...filler(100), ...exchange('Bye, the cafe')];
    const user = await find(events, 'THE CAFE');
    await user.shows('frame', '3 of 3');
    expect(await marked(user, 'Bye')).to.equal('the cafe');
    expect(user.text()).not.to.contain('café open');
    await sendKeys({ press: 'Enter' });
    expect(await marked(user, 'open?')).to.equal('the café');
    await user.press('Next match');
    expect(await marked(user, 'Café is')).to.equal('The Café');
    await user.shows('frame', '2 of 3');

    await sendKeys({ press: 'Escape' });
    await until(() => focused() === user.box);
    expect(CSS.highlights.get('wf-match').size).to.equal(0);
  });

  it('outlines the current hit in a browser that has no highlights', async () => {
    const descriptor = Object.getOwnPropertyDescriptor(CSS, 'highlights');
    delete CSS.highlights;
    try {
      const user = await find(exchange('Which tea?', 'Green **tea**, please'), 'tea');
      const outlined = () =>
        queryAll(user.part('transcript'), '*')
          .filter((element) => getComputedStyle(element).outlineStyle === 'solid')
          .map(shownText)
          .join();
      await until(() => outlined() === 'tea', 'an outline on the newest hit');
      await sendKeys({ press: 'Enter' });
      await until(() => outlined() === 'Which tea?', 'the outline to move');
      await sendKeys({ press: 'Escape' });
      await until(() => outlined() === '', 'the outline to go');
    } finally {
      if (descriptor) Object.defineProperty(CSS, 'highlights', descriptor);
    }
  });

  it('searches the version on show, and follows a change of version', async () => {
    const user = await find(exchange('Unused'), '');
    const message = (id, role, text, createdAt) => ({
      ...{ id, role, createdAt },
      parts: [{ id: `${id}.0`, type: 'text', text }],
    });
    const { controller } = user.element;
    const nodes = [
      { message: message('q', 'user', 'Which one?', 1) },
      { message: message('old', 'assistant', 'Green tea, or white tea', 2), parentId: 'q' },
      { message: message('new', 'assistant', 'Black tea', 3), parentId: 'q' },
    ];
    await user.connected();
    controller.dispatch({ type: 'merge', nodes, headId: 'new' });
    await sendKeys({ type: 'tea' });
    await marked(user, 'Black tea');
    await user.shows('frame', '1 of 1');
    controller.showVersion('old');
    await marked(user, 'white tea');
    await user.shows('frame', '2 of 2');
  });

  it('unfolds a tool’s output to show a hit in it', async () => {
    const user = await find(
      [
        { type: 'user_input', content: 'Look' },
        { type: 'tool_call', id: 'c', name: 'read', input: {} },
        { type: 'tool_result', tool_use_id: 'c', content: `${'line\n'.repeat(80)}the needle` },
        { type: 'stop' },
      ],
      'needle',
    );
    expect(await marked(user, 'the needle')).to.equal('needle');
  });

  it('loads earlier history to search it, or says that it could not', async () => {
    let isDown = false;
    const { fetch } = spyOnFetch(() => (isDown ? new Response('', { status: 500 }) : undefined));
    const user = await find([...exchange('The oldest words'), ...filler(700)], '', { fetch });
    expect(user.state().hasOlder).to.equal(true);
    isDown = true;
    await sendKeys({ type: 'oldest' });
    await user.shows('frame', 'Nothing matches. Earlier messages could not be loaded');
    isDown = false;
    await sendKeys({ type: ' w' });
    expect(await marked(user, 'The oldest words')).to.equal('oldest w');
    await user.shows('frame', '1 of 1');
  });
});
