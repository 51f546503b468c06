import { expect, fixture, html } from '@open-wc/testing';
import '../../src/parts.ts';
import { ChatController } from '../../src/index.ts';
import { expectAccessible } from '../support/axe.ts';
import { visit } from '../support/chat.ts';
import { control, focused, query, queryAll, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

/** Lines as a patch writes them: each starts with a plus, a minus or a space. */
function diffOf(patch, more = {}) {
  let [oldLine, newLine] = [0, 0];
  const lines = patch.map((line) => ({
    kind: { '+': 'add', '-': 'del', ' ': 'context' }[line[0]],
    text: line.slice(1),
    oldLine: line[0] === '+' ? undefined : ++oldLine,
    newLine: line[0] === '-' ? undefined : ++newLine,
  }));
  return { path: 'src/tax.js', lines, ...more };
}

const unchanged = (count, word) => Array.from({ length: count }, (_, n) => ` ${word} ${n + 1};`);
const TAX = ['-const RATE = 19;', '+const RATE = 21;', ' export { RATE };'];
const rows = (element) => queryAll(element, '.side').map(shownText);

async function show(diff, width = 400) {
  const element = await fixture(html`<wf-diff style="width: ${width}px" .diff=${diff}></wf-diff>`);
  await until(() => query(element, '.head'));
  return element;
}

describe('<wf-diff>', () => {
  it('shows numbers, signs, counts and changed words without colour', async () => {
    const element = await show(diffOf(TAX));
    expect(rows(element)).to.deep.equal(['1 − const RATE = 19;', '1 + const RATE = 21;', '2 2 export { RATE };']);
    expect(shownText(element)).to.include('src/tax.js +1 −1');
    const marks = queryAll(element, 'del, ins').map(
      (it) => `${it.textContent} ${getComputedStyle(it).textDecorationLine}`,
    );
    expect(marks).to.deep.equal(['19 line-through', '21 underline']);
  });

  it('goes side by side when wide, until the visitor chooses', async () => {
    const element = await show(diffOf(TAX));
    const isSplit = () =>
      query(element, 'del').getBoundingClientRect().y === query(element, 'ins').getBoundingClientRect().y;
    expect(isSplit()).to.be.false;
    element.style.width = '760px';
    await until(isSplit);
    await visit(element).press('Unified');
    await until(() => !isSplit());
    const again = await show(element.diff, 760);
    expect(control(again, 'Unified').ariaPressed).to.equal('true');
  });

  it('folds long unchanged stretches, and opens them with focus kept', async () => {
    const element = await show(diffOf([...unchanged(100, 'above'), ...TAX, ...unchanged(4, 'below')]));
    await until(() => rows(element).length === 3 + 3 + 4);
    await visit(element).press('97 unchanged lines');
    await until(() => rows(element).length === 107);
    expect(rows(element)[0]).to.equal('1 1 above 1;');
    expect(focused().ariaExpanded).to.equal('true');
  });

  it('states a truncation, and gives no counts', async () => {
    const element = await show(diffOf(unchanged(20, 'line'), { truncated: true }));
    expect(shownText(element))
      .to.include('truncated')
      .and.include('line 20;')
      .and.not.match(/\+0|No changes/);
  });

  it('keeps markup as text, and spells out hidden characters', async () => {
    const element = await show(diffOf(['+<img src=x>\u202Eevil']));
    expect(rows(element)).to.deep.equal(['1 + <img src=x>\\u202Eevil']);
  });

  it('draws a long diff a little at a time, to its end', async () => {
    const element = await show(diffOf(Array.from({ length: 600 }, (_, n) => `+line ${n}`)));
    expect(queryAll(element, '.side').length).to.be.below(600);
    await until(() => element.shadowRoot.textContent.includes('line 599'));
  });

  it('shows the latest diff inside a provider', async () => {
    const controller = new ChatController();
    const call = (id) => ({ id, type: 'tool', name: 'edit', state: 'done', diff: diffOf(TAX, { path: id }) });
    controller.load([{ id: 'm', role: 'assistant', parts: [call('first.js'), call('second.js')] }]);
    const provider = await fixture(html`<wf-provider .controller=${controller}><wf-diff></wf-diff></wf-provider>`);
    await visit(provider).sees('second.js');
  });

  it('is accessible in both layouts, and fits 320 px', async () => {
    const patch = [...unchanged(30, 'above'), ...TAX, `+${'long'.repeat(60)}`];
    for (const width of [320, 760]) {
      const element = await show(diffOf(patch), width);
      await until(() => element.shadowRoot.textContent.includes('longlong'));
      expect([element.scrollWidth, query(element, '.lines').scrollWidth]).to.satisfy(
        (all) => Math.max(...all) <= width,
      );
      await expectAccessible(element);
    }
  });
});
