import { expect, fixture, html } from '@open-wc/testing';
import { openChat, visit } from '../support/chat.ts';
import { queryAll, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { APPROVAL, QUESTION, TOOLS, WORDS } from './everything.ts';

const docs = await (await fetch('/docs/theming.md')).text();
const TOKENS = docs.match(/(?<=^\| `)--wf-[\w-]+/gm);
const PARTS = docs
  .split('## Parts')[1]
  .split('## Slots')[0]
  .match(/(?<=[|,] `)[\w-]+/g);

/** One of these suits each token. */
const TRIAL_VALUES = ['rgb(1, 2, 3)', '37px', 'cursive', 'left', '1px 2px red'];
const LOOKS = `color background-color border-top-color font-family font-size line-height border-top-left-radius
  padding-top width height max-width max-height bottom left justify-content box-shadow`.split(/\s+/);

const pageSheet = new CSSStyleSheet();
document.adoptedStyleSheets = [pageSheet];

async function showEverything(visitor) {
  visitor.chat.load([QUESTION, WORDS, TOOLS]);
  (await visitor.ask()).event('wf:approval_request', APPROVAL);
  await visitor.find('Approve');
  // On a slow machine, a view that is late shows as plain text at first.
  for (const drawn of ['.sign', '.head', 'math', '.kwd']) await until(() => visitor.all(drawn).length, drawn);
  await Promise.all(visitor.all('*').map((element) => element.updateComplete));
}

const openLauncher = (more) =>
  openChat({ launcher: true, open: true, imageHosts: location.host, fenceRenderers: { chart() {} }, ...more });

describe('theming', () => {
  afterEach(() => pageSheet.replaceSync(''));

  it('has a use for every documented token, set on an ancestor', async () => {
    const visitor = await openLauncher();
    await showEverything(visitor);
    const styles = visitor.all('*').map((element) => getComputedStyle(element));
    const lookOf = (style) => LOOKS.map((name) => style.getPropertyValue(name)).join();
    const before = styles.map(lookOf);
    const isChanged = () => styles.some((style, i) => lookOf(style) !== before[i]);
    const works = (token) =>
      TRIAL_VALUES.some((value) => {
        pageSheet.replaceSync(`body { ${token}: ${value} }`);
        return isChanged();
      });
    expect(TOKENS.length).to.be.above(25);
    expect([...TOKENS, '--wf-made-up'].filter((token) => !works(token))).to.deep.equal(['--wf-made-up']);
  });

  it("lets the page's CSS reach every documented part", async () => {
    pageSheet.replaceSync(PARTS.map((part) => `wf-chat::part(${part}) { --reached-${part}: 1 }`).join('\n'));
    const left = new Set(PARTS);
    const visitor = await openLauncher({ suggestions: ['Hi'], storageKey: `parts-${Date.now()}` });
    const reaches = (...parts) =>
      until(() => {
        for (const part of left) {
          const isReached = (element) => getComputedStyle(element).getPropertyValue(`--reached-${part}`);
          if (visitor.all(`[part~=${part}]`).some(isReached)) left.delete(part);
        }
        return parts.every((part) => !left.has(part));
      }, `${parts} to be reached`);
    await reaches('suggestion');
    await showEverything(visitor);
    await reaches('math', 'footnotes', 'fence', 'image');
    await visitor.press('Conversations');
    await reaches('conversation');
    const refuse = () => Promise.reject(new Error('Full'));
    visitor.chat.store = { latest: refuse, list: refuse, read: refuse, write: refuse, delete: refuse };
    await reaches('not-saving');
    expect([...left]).to.deep.equal([]);
  });

  it('shows what is slotted in place of the heading and the greeting, and below the composer', async () => {
    const chat = await fixture(
      html`<wf-chat><b slot="header">Top</b><p slot="empty">Middle</p><p slot="footer">Foot</p></wf-chat>`,
    );
    await visit(chat).sees('Middle');
    expect(shownText(chat)).to.equal('Top Middle Foot');
    chat.querySelector('[slot=empty]').remove();
    await visit(chat).sees('How can I help?');
  });

  it("follows the page's colour scheme unless it has a theme", async () => {
    const page = await fixture(
      html`<div style="color-scheme: dark"><wf-chat></wf-chat><wf-chat theme="light"></wf-chat></div>`,
    );
    await page.lastChild.updateComplete;
    const backgrounds = queryAll(page, '[part=frame]').map((frame) => getComputedStyle(frame).backgroundColor);
    expect(backgrounds).to.deep.equal(['rgb(24, 24, 27)', 'rgb(255, 255, 255)']);
  });
});
