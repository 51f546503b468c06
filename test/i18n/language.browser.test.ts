import { expect, fixture, html } from '@open-wc/testing';
import { openChat, visit } from '../support/chat.ts';
import { query } from '../support/dom.ts';
import { until } from '../support/until.ts';

/** Which end of its box a paragraph's words are at. */
function sideOf(element) {
  const range = new Range();
  range.selectNodeContents(element);
  const [words, box] = [range, element].map((thing) => thing.getBoundingClientRect());
  return words.left - box.left < box.right - words.right ? 'left' : 'right';
}

describe("the chat's language", () => {
  const SEND = { 'zh-CN': '发送', zh_cn: '发送', JA: '送信', ' es-419 ': 'Enviar', 'ar-EG': 'إرسال', fr: 'Send' };
  for (const [lang, send] of Object.entries(SEND)) {
    it(`is inherited from lang="${lang}"`, async () => {
      await visit(await fixture(html`<div lang=${lang}><wf-chat></wf-chat></div>`)).find(send);
    });
  }

  it('is found through shadow roots, and follows changes and moves', async () => {
    const page = await fixture(html`<div lang="es"><div></div><p lang="ar"></p></div>`);
    const inner = page.firstChild.attachShadow({ mode: 'open' }).appendChild(document.createElement('div'));
    const chat = inner.appendChild(document.createElement('wf-chat'));
    const { find } = visit(chat);
    await find('Enviar');
    page.lang = 'ja';
    await find('送信');
    inner.lang = 'zh';
    await find('发送');
    inner.lang = '';
    await find('Send');
    inner.removeAttribute('lang');
    await find('送信');
    page.lastChild.append(chat);
    await find('إرسال');
  });

  it('is English for a tag that is not valid, with numbers still drawn', async () => {
    const visitor = await openChat();
    const parts = [{ id: 'p', type: 'text', text: 'Hi' }];
    visitor.chat.load([{ id: 'm', role: 'assistant', status: 'done', parts, usage: { input: 1, output: 0 } }]);
    for (const lang of ['{{ lang }}', 'constructor', 'e', 'es-']) {
      visitor.chat.lang = 'es';
      await visitor.find('Enviar');
      visitor.chat.lang = lang;
      await visitor.find('Send');
      await visitor.sees('Hi 1 token');
    }
  });

  it("has the host's labels over it, and numbers in the region's way", async () => {
    const visitor = await openChat({ lang: 'es-ES', labels: { send: 'Va' } });
    const parts = [{ id: 'p', type: 'text', text: 'Hola' }];
    visitor.chat.load([{ id: 'm', role: 'assistant', status: 'done', parts, usage: { input: 12000, output: 345 } }]);
    await visitor.find('Copiar');
    await visitor.find('Va');
    await visitor.sees('12.345 tokens');
    visitor.chat.lang = 'es-MX';
    await visitor.sees('12,345 tokens');
  });
});

describe('direction', () => {
  for (const dir of ['ltr', 'rtl']) {
    it(`is the page's for the layout and each paragraph's own for its words: ${dir}`, async () => {
      const { chat, all, type, box } = await openChat({ dir });
      chat.load([
        { role: 'user', content: 'Hi' },
        { role: 'assistant', content: 'Hello!\n\nمرحبًا!\n\n```\nمرحبًا = 1\n```' },
      ]);
      const code = await until(() => query(chat, 'pre'));
      expect(
        all('[part=markdown]')
          .flatMap((part) => [...part.shadowRoot.querySelectorAll('p')])
          .map(sideOf),
      ).to.deep.equal(['left', 'right']);
      expect(getComputedStyle(code).direction).to.equal('ltr');
      const leftOf = (selector) => query(chat, selector).getBoundingClientRect().left;
      expect(leftOf('[part=send]') > leftOf('[part=input]')).to.equal(dir === 'ltr');
      expect(leftOf('[part=bubble]') > leftOf('[part=markdown]')).to.equal(dir === 'ltr');
      await type(dir === 'ltr' ? 'مرحبا' : 'Hello');
      await until(() => !box.matches(`:dir(${dir})`));
    });
  }
});
