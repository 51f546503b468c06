import { ContextProvider } from '@lit/context';
import { expect, fixture, html } from '@open-wc/testing';
import { chatContext, settingsContext } from '../../src/elements/base/context.ts';
import { mount, rootOf, show, stream } from '../markdown/support.ts';
import { control, focused, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

async function mountWith(settings, text) {
  const around = await fixture(html`<div></div>`);
  const provider = new ContextProvider(around, { context: settingsContext, initialValue: settings });
  const element = around.appendChild(document.createElement('wf-markdown'));
  await show(element, text);
  return { element, provider };
}

/** Applies the rules that `element` has for browsers without `feature`. */
function applyFallbacks({ shadowRoot }, feature) {
  const fallbacks = shadowRoot.adoptedStyleSheets
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule.conditionText?.startsWith('not') && rule.conditionText.includes(feature))
    .flatMap((rule) => [...rule.cssRules]);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(fallbacks.map((rule) => rule.cssText).join('\n'));
  shadowRoot.adoptedStyleSheets.push(sheet);
}

const SAMPLE = `# Title

A [link](/a), <mark>a mark</mark>, \`code\`, $x^2$, ![chart](https://example.test/c.png) and a note[^1].

> Quoted

- [x] done

| ${'a wide heading | '.repeat(12)}
|${'-|'.repeat(12)}
| ${'unbreakable_word | '.repeat(12)}

~~~ts
class Box { size: number = measure("${'wide '.repeat(40)}", 1); } // why
~~~

~~~diff
+ new
- old
~~~

$$${'x + '.repeat(60)}y$$

[^1]: The note.`;

describe('<wf-markdown>', () => {
  for (const scheme of ['light', 'dark']) {
    it(`is accessible in ${scheme} at 320 px, where wide blocks scroll by themselves`, async () => {
      const element = await mount(SAMPLE);
      element.style.cssText = `width: 320px; color-scheme: ${scheme}; background: light-dark(#fff, #18181b)`;
      await expect(element).to.be.accessible();
      expect(element.scrollWidth).to.equal(320);
      for (const selector of ['.table', 'pre', '.math.display']) {
        const box = rootOf(element).querySelector(selector);
        expect(box.scrollWidth, selector).to.be.above(box.clientWidth);
        expect(box.tabIndex).to.equal(0);
      }
    });

    it(`has legible colours of its own for ${scheme} where there is no light-dark()`, async () => {
      const element = await mount(SAMPLE);
      element.style.cssText = `color-scheme: ${scheme}; background: light-dark(#fff, #18181b)`;
      const keywordColour = () => getComputedStyle(rootOf(element).querySelector('.kwd')).color;
      const usualColour = keywordColour();
      applyFallbacks(element, 'light-dark');
      expect(keywordColour()).not.to.be.oneOf([usualColour, getComputedStyle(element).color]);
      await expect(element).to.be.accessible();
    });
  }

  it('gives each block its own direction, and code always the same', async () => {
    const { children } = rootOf(await mount('שלום world\n\nHello עולם\n\n- שלום\n\n~~~\nשלום\n~~~'));
    const blocks = [children[0], children[1], children[2].firstChild, children[3].querySelector('pre')];
    expect(blocks.map((block) => getComputedStyle(block).direction)).to.eql(['rtl', 'ltr', 'rtl', 'ltr']);
  });

  it('shows the latest reply of the provider around it', async () => {
    const around = await fixture(html`<div></div>`);
    const state = { messages: [{ role: 'assistant', parts: [{ type: 'text', text: 'old' }] }] };
    const live = { role: 'assistant', status: 'streaming', parts: [{ type: 'text', text: '**ne' }] };
    let snapshot = state;
    let notify;
    const subscribe = (listener) => {
      notify = listener;
      return () => {};
    };
    const chat = { getSnapshot: () => snapshot, subscribe };
    new ContextProvider(around, { context: chatContext, initialValue: chat });
    const element = around.appendChild(document.createElement('wf-markdown'));
    await until(() => shownText(element) === 'old');
    snapshot = { ...state, live };
    notify();
    await until(() => rootOf(element).querySelector('strong')?.textContent === 'ne');
  });

  it('takes labels that change after drawing', async () => {
    const { element, provider } = await mountWith({}, '~~~\na\n~~~\n\n| a |\n|-|');
    provider.setValue({ labels: { copy: 'Kopieren', markdownTable: 'Tabelle' } });
    await until(() => control(element, 'Kopieren'));
    expect(rootOf(element).querySelector('.table').getAttribute('aria-label')).to.equal('Tabelle');
  });

  it('moves the focus between a footnote and its reference', async () => {
    const element = await mount('a[^n]\n\n[^n]: Why');
    control(element, '1').click();
    expect(focused().textContent).to.contain('Why');
    focused().querySelector('a').click();
    expect(focused()).to.equal(control(element, '1'));
    expect(location.hash).to.equal('');
  });
});

describe('a code block', () => {
  afterEach(() => delete navigator.clipboard);
  const clipboard = (value) => Object.defineProperty(navigator, 'clipboard', { value, configurable: true });

  it('copies its latest source', async () => {
    const copied = [];
    clipboard({ writeText: async (text) => copied.push(text) });
    const element = await mount();
    await stream(element, '````js\nif (a < b)\n\t```\n````', [3]);
    control(element, 'Copy').click();
    await until(() => control(element, 'Copied'));
    expect(copied).to.eql(['if (a < b)\n\t```']);
  });

  it('says when it could not copy', async () => {
    clipboard(undefined);
    const element = await mount('~~~\na\n~~~');
    control(element, 'Copy').click();
    await until(() => control(element, 'Could not copy'));
  });

  it('colours what stays open over many lines', async () => {
    const inside = 'return 1\n'.repeat(250);
    const coloured = async (language, code, type) => {
      const root = rootOf(await mount(`~~~${language}\n${code}\n~~~`));
      expect(root.querySelector('code').textContent).to.equal(`${code}\n`);
      return [...root.querySelectorAll(`code .${type}`)].map((span) => span.textContent).join('');
    };
    expect(await coloured('JavaScript', `/*\n${inside}*/ let`, 'kwd')).to.equal('let');
    expect(await coloured('python', `"""\n${inside}"""\npass`, 'kwd')).to.equal('pass');
    expect(await coloured('html', `<script>\n${inside}</script>\nreturn`, 'kwd')).to.equal('return'.repeat(250));
    expect(await coloured('constructor', inside, 'kwd')).to.equal('');
  });
});

describe('a fence that the host draws', () => {
  it('is drawn in the light DOM, updated and destroyed', async () => {
    const calls = [];
    const chart = (container, value) => {
      const update = ({ code, streaming }) => {
        container.textContent = code;
        calls.push([code, streaming]);
      };
      update(value);
      return { update, destroy: () => calls.push('destroy') };
    };
    const { element } = await mountWith({ fenceRenderers: { chart } }, '');
    await show(element, '~~~chart\na', true);
    await show(element, '~~~chart\nab\n~~~\nafter', true);
    await show(element, '~~~chart\nab\n~~~\nafter all');
    expect([element.textContent, shownText(element)]).to.eql(['ab', 'ab after all']);
    const around = element.parentNode;
    element.remove();
    expect(calls).to.eql([['a', true], ['ab', false], 'destroy']);
    await around.appendChild(element).updateComplete;
    expect(element.textContent).to.equal('ab');
    await show(element, 'gone');
    expect([element.children.length, calls.at(-1)]).to.eql([0, 'destroy']);
  });

  it('is a code block while its renderer throws', async () => {
    const json = (container, { code }) => {
      container.textContent = JSON.parse(code).say;
    };
    const { element } = await mountWith({ fenceRenderers: { json } }, '');
    const { error } = console;
    console.error = () => {};
    try {
      expect((await show(element, '~~~json\n{"say":', true)).querySelector('pre').textContent).to.equal('{"say":\n');
      await show(element, '~~~json\n{"say":"hi"}\n~~~\n~~~json\nbad\n~~~');
    } finally {
      console.error = error;
    }
    expect(shownText(element)).to.equal('hi json Copy bad');
  });
});
