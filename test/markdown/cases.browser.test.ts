import { expect } from '@open-wc/testing';
import { htmlOf, mount, outline, rootOf, show, stream } from './support.ts';

const link = (href, text = href) => `<a href="${href}">${text}</a>`;
const table = (head, ...rows) => {
  const row = (cells, tag) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  return `<table><thead>${row(head, 'th')}</thead><tbody>${rows.map((cells) => row(cells, 'td')).join('')}</tbody></table>`;
};

/** By kind: the source, and what it must mean. */
const CASES = {
  'emphasis beside CJK punctuation': [
    ['**退货期限：**七天内有效', '<p><strong>退货期限：</strong>七天内有效</p>'],
    ['これは**「重要」**です', '<p>これは<strong>「重要」</strong>です</p>'],
    ['**스크립트(script)**는', '<p><strong>스크립트(script)</strong>는</p>'],
  ],
  'a single tilde': [
    ['室温18~24度，湿度40~55%，~~旧标准~~', '<p>室温18~24度，湿度40~55%，<del>旧标准</del></p>'],
    ['~5 to 9~ **days~**, ~~not 3~4~~', '<p>~5 to 9~ <strong>days~</strong>, <del>not 3~4</del></p>'],
  ],
  'an address in CJK text': [
    [
      '运单在https://example.test/t/88，到货后确认。',
      `<p>运单在${link('https://example.test/t/88')}，到货后确认。</p>`,
    ],
    [
      '见https://a.test的说明（https://b.test/x）',
      `<p>见${link('https://a.test/', 'https://a.test')}的说明（${link('https://b.test/x')}）</p>`,
    ],
  ],
  'text that looks like a tag': [
    [
      'Return Vec<Order> for <shop-id> when qty<3 & n>0.',
      '<p>Return Vec&lt;Order> for &lt;shop-id> when qty&lt;3 & n>0.</p>',
    ],
    [
      '<div>\n- **a**\n\n<!-- b\n\n# c',
      '<p>&lt;div></p><ul><li><strong>a</strong></li></ul><p>&lt;!-- b</p><h1>c</h1>',
    ],
    ['Set<mark> and </sub>, <kbd id=x>K</kbd>', '<p>Set&lt;mark> and &lt;/sub>, &lt;kbd id=x>K&lt;/kbd></p>'],
  ],
  'the allowed tags': [
    [
      'H<sub>2</sub>O<br/><kbd>**K**</kbd> <mark>x<sup>2</sup></mark>',
      '<p>H<sub>2</sub>O<br><kbd><strong>K</strong></kbd> <mark>x<sup>2</sup></mark></p>',
    ],
    [
      '<details>\n<summary>*Why*</summary>\n- a\n\n~~~\nb\n~~~\n</details>\nc',
      '<details><summary><em>Why</em></summary><ul><li>a</li></ul><pre>"b\\n"</pre></details><p>c</p>',
    ],
    [
      '<details>\n\n<details open>\na\n</details>\nb',
      '<details><summary>Details</summary><details><summary>Details</summary><p>a</p></details><p>b</p></details>',
    ],
    ['<details><summary>A</summary>b</details>', '<details><summary>A</summary><p>b</p></details>'],
  ],
  dollars: [
    [
      'Lite is **$12**, Team is $40-$65, see $HOME. Area is $r^2$.',
      '<p>Lite is <strong>$12</strong>, Team is $40-$65, see $HOME. Area is <math>r2</math>.</p>',
    ],
    [
      'US$5 or 6$, $HOME/$USER, $5/$10, `$a$`, \\$b\\$',
      '<p>US$5 or 6$, $HOME/$USER, $5/$10, <code>$a$</code>, $b$</p>',
    ],
    ['月费$12，年费$120。$5 or `$x`', '<p>月费$12，年费$120。$5 or <code>$x</code></p>'],
    ['*so $a*b$ is $2x$*', '<p><em>so <math>a∗b</math> is <math>2x</math></em></p>'],
  ],
  formulas: [
    ['Speed \\(v_a + v_b\\) gives\n\\[\nd\n=\nv t\n\\]', '<p>Speed <math>va+vb</math> gives</p><math>d=vt</math>'],
    [
      '- So\n  $$\n  a\n  - b\n\n  + c\n  $$\n- as \\[1\\] says',
      '<ul><li>So<math>a−b+c</math></li><li>as [1] says</li></ul>',
    ],
    ['$$x$$ and \\[y^2\\], $\\nosuch{a}$', '<p><math>x</math> and <math>y2</math>, $\\nosuch{a}$</p>'],
  ],
  'table cells': [
    ['| a | b |\n|-|-|\n| pack<br>ship | `x|y` |', table(['a', 'b'], ['pack<br>ship', '<code>x|y</code>'])],
    ['| `a|b` | c |\n|-|-|\n| 1 \\| 2 | 3 | 4 |\n| 5', table(['<code>a|b</code>', 'c'], ['1 | 2', '3 | 4'], ['5', ''])],
    ['a|b\n-|-\n$5|$6\n$|x|$|7', table(['a', 'b'], ['$5', '$6'], ['<math>|x|</math>', '7'])],
  ],
  'a fence in a fence': [['````md\n```js\na\n```\n````', '<pre>"```js\\na\\n```\\n"</pre>']],
  'late definitions': [
    ['[a][b] and [c]\n\nmore\n\n[b]: /x\n[C]: /y', `<p>${link('/x', 'a')} and ${link('/y', 'c')}</p><p>more</p>`],
    ['[constructor] [^a-z]', '<p>[constructor] [^a-z]</p>'],
    [
      'a[^y][^x]\n[^x]: One\n[^y]: *Two*\n\n    more',
      `<p>a<sup>${link('/#note-1', 1)}</sup><sup>${link('/#note-2', 2)}</sup></p><ol><li><p><em>Two</em></p><p>more</p>${link('/#from-note-1', '↩︎')}</li><li><p>One</p>${link('/#from-note-2', '↩︎')}</li></ol>`,
    ],
  ],
  'tasks, entities and line ends': [
    ['- [x] a\n- [ ] b', '<ul><li><input>a</li><li><input>b</li></ul>'],
    ['1. [x] a\n\n2. [ ] b', '<ol><li><input><p>a</p></li><li><input><p>b</p></li></ol>'],
    ['&lt;&copy;&#x1F375; &notit; &amp;lt;', '<p>&lt;©🍵 &notit; &lt;</p>'],
    ['\ufeffa\r\n===\r\n- b\rc\r\n', '<h1>a</h1><ul><li>b c</li></ul>'],
  ],
};

describe('Markdown as models write it', () => {
  for (const [kind, cases] of Object.entries(CASES)) {
    it(`${kind}: the same whole, by character and split anywhere`, async () => {
      const element = await mount();
      for (const [source, meaning] of cases) {
        expect(outline(await show(element, source))).to.equal(meaning);
        const whole = htmlOf(element);
        for (let split = 0; split < source.length; split++) {
          await stream(element, source, split ? [split, Infinity] : [1]);
          expect(htmlOf(element), `split at ${split}`).to.equal(whole);
        }
      }
    });
  }
});

describe('unfinished syntax', () => {
  const shown = (root) => outline(root).replace(/<[^>]*>|"|\\n/g, '');

  for (const source of [
    'Say **bold**, *soft*, ***both***, __this__ and ~~that~~ or `code`.',
    '**A *b* `c` [d](https://e.test)** then [te **xt**](https://example.test/a_(b) "title") ends',
    'Intro\n| a | b |\n|:--|--:|\n| **1** | `2` |\n\n## Title\n\n---\n\n> - [ ] task\n\n1. one\n   - two',
    '```js\nlet a\n```\n\n~~~\nb\n~~~',
    'See ![chart](/c.png) H<sub>2</sub>O<br>and &amp; <https://a.test/>',
    'So \\(a_b\\) and $x^2 + y$\n\n$$\nd = v\n$$\n\n\\[\ne\n\\]',
    '<details>\n<summary>Why</summary>\n\nBecause\n\n</details>',
    'A claim[^1]\n\n[^1]: Its source\n\n[ref]: https://example.test',
    '**退货期限：**七天',
  ]) {
    it(`never flashes in ${JSON.stringify(source.slice(0, 30))}`, async () => {
      await stream(await mount(source), source, [1], (root, sent) => {
        expect(shown(root).replace(/& |&$|\d\.\d/g, ''), JSON.stringify(sent)).not.to.match(
          /[*_~`[\]()|#$\\>^&]|--|example/,
        );
      });
    });
  }

  it("draws a table's header as it comes, before its rule", async () => {
    const root = await show(await mount(), 'Intro\n| Id | **Na', true);
    expect([...root.querySelectorAll('p, th')].map(({ textContent }) => textContent)).to.deep.equal([
      'Intro',
      'Id',
      'Na',
    ]);
  });

  it('invents no marker, and hides none that is text', async () => {
    const final = 'Set retry_limit, match logs/**, then 6 * 7';
    const element = await mount();
    await stream(element, 'Set retry_limit, match `logs/**`, then 6 * 7', [1], (root) => {
      expect(final.startsWith(root.textContent), root.textContent).to.be.true;
      expect(root.querySelector('em, strong')).to.be.null;
    });
    for (const text of ['It is $12 or $40, see $HOME and more', 'a[0 and 2 * 3', 'qty<3 & n>0']) {
      expect((await show(element, text, true)).textContent).to.equal(text);
    }
  });

  it('shows as text once the stream ends', async () => {
    expect(outline(await stream(await mount(), '**a `b [c](d\n\n| e |\n\n$$ f'))).to.equal(
      '<p>**a `b [c](d</p><p>| e |</p>$$ f',
    );
  });
});

describe('a leading <think> block', () => {
  it('becomes reasoning, and no half tag shows', async () => {
    const element = await mount();
    const root = await stream(element, '<think>weigh it</think>Strip the `<think>` marker.', [1], (root, sent) => {
      const reasoning = root.querySelector('wf-reasoning');
      expect('weigh it'.startsWith(reasoning?.text ?? '')).to.be.true;
      expect('Strip the <think> marker.'.startsWith(root.textContent)).to.be.true;
      if (reasoning) expect(reasoning.streaming).to.equal(!sent.includes('</think>'));
    });
    expect(outline(root)).to.equal('<wf-reasoning></wf-reasoning><p>Strip the <code>&lt;think></code> marker.</p>');
    expect(root.firstChild.text).to.equal('weigh it');
  });

  it('keeps its text if it never closes', async () => {
    expect(rootOf(await mount('\n<think>\nhalf a thought')).firstChild).to.include({
      text: 'half a thought',
      streaming: false,
    });
  });
});
