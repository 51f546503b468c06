import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { SEED, tidyDocuments, untidyDocuments } from './documents.ts';
import { htmlOf, mount, rootOf, show, stream } from './support.ts';

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');

const LONG = {
  paragraph: lines(300, (i) => `Sentence ${i} is **bold. Very** [so](/a).`).replaceAll('\n', ' '),
  fence: `\`\`\`js\n${lines(400, (i) => `const a${i} = 1;`)}\n\`\`\``,
  table: `| a | b |\n|-|-|\n${lines(200, (i) => `| ${i} | **b** |`)}`,
  list: lines(200, (i) => `${i + 1}. item *${i}*`),
  'nested list': `- root\n${lines(200, (i) => `${'  '.repeat(1 + (i % 5))}- item ${i}`)}`,
  quote: lines(100, (i) => `> line ${i}\n>`),
  'run of blocks': lines(300, (i) => `Paragraph ${i}\n`),
};

describe('chunking', () => {
  it('never changes the final DOM', async () => {
    const streamed = await mount();
    const sizes = fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 1 });
    const property = fc.asyncProperty(fc.oneof(tidyDocuments, untidyDocuments), sizes, async (text, chunks) => {
      const whole = await mount(text);
      await stream(streamed, text, chunks);
      whole.remove();
      expect(htmlOf(streamed)).to.equal(htmlOf(whole));
    });
    await fc.assert(property, { seed: SEED, numRuns: 60, endOnFailure: true });
  });

  it('does not matter when the text is replaced, either', async () => {
    const element = await mount();
    for (const text of [...fc.sample(untidyDocuments, { seed: SEED, numRuns: 15 }), LONG.table, '| a |\n|-|']) {
      await show(element, text);
      expect(htmlOf(element)).to.equal(htmlOf(await mount(text)));
    }
  });

  for (const [name, text] of Object.entries(LONG)) {
    it(`grows a long ${name} without touching what is finished`, async () => {
      const element = await mount(text);
      const whole = htmlOf(element);
      await show(element, '');
      await show(element, text.slice(0, text.length / 2), true);
      const root = rootOf(element);
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      const finished = [];
      while (walker.nextNode()) finished.push([walker.currentNode, walker.currentNode.data]);
      for (let at = text.length >> 1; at < text.length; at += 97) await show(element, text.slice(0, at), true);
      await show(element, text);
      expect(finished.slice(0, -3).filter(([node, data]) => !node.isConnected || node.data !== data)).to.be.empty;
      expect(htmlOf(element)).to.equal(whole);
    });
  }

  it('keeps a long block one element', async () => {
    const count = async (text, selector) => rootOf(await mount(text)).querySelectorAll(selector).length;
    expect(await count(LONG.paragraph, 'p')).to.equal(1);
    expect(await count(LONG.paragraph, 'p strong')).to.equal(300);
    expect(await count(LONG.fence, 'pre > code')).to.equal(1);
    expect(await count(LONG.table, 'table:only-child > tbody > tr')).to.equal(200);
    expect(await count(LONG.list, 'ol:only-child > li')).to.equal(200);
  });

  it('lets late text change what is finished', async () => {
    const root = await stream(await mount(), `[early][ref]\n\n${LONG.list}\n\n201. loose\n\n[ref]: /late`, [200]);
    expect(root.querySelector('a').getAttribute('href')).to.equal('/late');
    expect(root.querySelectorAll('li > p')).to.have.length(201);
  });

  it('keeps a selection in the growing paragraph, to the end and past it', async () => {
    const element = await mount('Intro\n\nPick these words, **and th', { streaming: true });
    const paragraph = rootOf(element).lastChild;
    const range = new Range();
    range.setStart(paragraph.firstChild, 5);
    range.setEnd(paragraph.lastChild.firstChild, 3);
    const text = `Intro\n\nPick these words, **and these** too. ${LONG.paragraph}\n\n${LONG.list}`;
    for (let at = 33; at < text.length; at += at < 60 ? 1 : 211) await show(element, text.slice(0, at), true);
    await show(element, text);
    expect(range.toString()).to.equal('these words, and');
  });
});

describe('hostile text', () => {
  const HOSTILE = {
    '5,000 nested quotes': `${'> '.repeat(5000)}x`,
    '5,000 nested lists': `${'- '.repeat(5000)}x`,
    'a staircase of lists': lines(400, (i) => `${'  '.repeat(i)}- x`),
    'nested details': '<details open><summary>x</summary>\n'.repeat(300),
    'nested emphasis': `${'*x **x '.repeat(150)}${' x** x*'.repeat(150)}`,
    'unclosed markers': '*x [x `x <x _x '.repeat(3000),
    'lazy lines under nested lists': '- '.repeat(30) + 'x\n'.repeat(10_000),
    'unclosed emphasis after punctuation': `${'*x $'.repeat(700)}\n\n`.repeat(4),
    'one huge line': 'xxxx '.repeat(40_000),
    'a very wide table': `${'|x'.repeat(500)}\n${'|-'.repeat(500)}\n${'x\n'.repeat(500)}`,
  };
  const depthOf = (node) => 1 + Math.max(0, ...[...node.children].map(depthOf));

  for (const [name, text] of Object.entries(HOSTILE)) {
    it(`shows all of ${name}`, async () => {
      const root = rootOf(await mount(text));
      expect(root.textContent.split('x').length).to.equal(text.split('x').length);
      expect(depthOf(root)).to.be.below(140);
    });
  }
});
