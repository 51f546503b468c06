import { expect, fixture, html } from '@open-wc/testing';
import '../../src/parts.ts';
import { openChat, visit } from '../support/chat.ts';
import { query, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

async function card(fields) {
  const call = { type: 'tool', id: 't', callId: 'c', name: 'look', state: 'done', argsText: '{}', args: {}, ...fields };
  return visit(await fixture(html`<wf-tool-card .call=${call}></wf-tool-card>`));
}

async function opened(fields) {
  const visitor = await card(fields);
  await visitor.press(/^look/);
  return visitor;
}

describe('<wf-tool-card>', () => {
  it('shows its name, a summary and its duration, and draws no data until it is opened', async () => {
    const visitor = await card({
      argsText: '{"in":"","path":"a.txt","lines":3}',
      output: 'Body',
      startedAt: 0,
      endedAt: 1500,
    });
    expect([visitor.text(), visitor.all('wf-json')]).to.deep.equal(['look a.txt · lines: 3 1.5s', []]);
  });

  it('shows progress while it runs, and an error with no click', async () => {
    const running = await card({ state: 'running', progress: { step: 1, total: 4, message: 'Sounding' } });
    await running.sees('Running Sounding');
    expect(running.all('progress')[0].position).to.equal(0.25);
    await (await card({ state: 'failed', error: '<i>No tug</i>' })).sees('Failed <i>No tug</i>');
  });

  it('draws a large branch only when it is opened, and a long list a page at a time', async () => {
    const visitor = await opened({ output: { rows: Array.from({ length: 70 }, (_, n) => `row ${n}`) } });
    await visitor.sees('rows: [70]');
    expect(visitor.text()).not.to.include('row 0');
    await visitor.press('rows: [70]');
    await visitor.sees('"row 49" Show more Items not shown: 20');
    await visitor.press('Show more');
    await visitor.sees('"row 69"');
  });

  it('does not round a big number in its output', async () => {
    await (await opened({ output: [9007199254740992], outputText: '[9007199254740993]' })).sees('9007199254740993');
  });

  it('shows a screenful of long output, and all of it after Show more', async () => {
    const output = Array.from({ length: 20_000 }, (_, n) => `line ${n} 🍵`).join('\n');
    const visitor = await opened({ output });
    await visitor.sees('line 19 🍵 Show more');
    await visitor.press('Show more');
    const drawn = () => visitor.all('wf-long-text').at(-1).shadowRoot.querySelectorAll('.text');
    await until(() => [...drawn()].map(({ textContent }) => textContent).join('') === output);
  });

  it('counts blank lines in a screenful of output', async () => {
    await (await opened({ output: `start${'\n'.repeat(500)}end` })).sees('start Show more');
  });

  it('folds the later branches of huge arguments', async () => {
    const sheets = Array(20).fill(Array(40).fill(Array(10).fill('a cell of a table')));
    const visitor = await opened({ argsText: JSON.stringify(sheets) });
    await until(() => visitor.all('wf-json')[0]?.shadowRoot.querySelector('li'));
    expect(visitor.all('wf-json')[0].shadowRoot.querySelectorAll('li').length).to.be.below(1000);
  });

  it('draws ANSI colours, and drops other escape sequences', async () => {
    const visitor = await opened({ output: '\x1b[2K\x1b[31mred\x1b[0m and \x1b]0;title\x07\x1b[1;32mgreen\x1b[m.' });
    await visitor.sees('red and green.');
    const [red, green] = visitor.all('.text span').map((span) => getComputedStyle(span));
    expect(new Set([red.color, green.color, getComputedStyle(visitor.root).color]).size).to.equal(3);
    expect(green.fontWeight).to.equal('700');
  });

  it('loses neither text nor colour to an unusual escape sequence, or one at the fold', async () => {
    await (await opened({ output: '\x1b[0 qbuilt \x1b7\x1b=in \x1b[31mtime\x1b[0m.' })).sees('built in time.');
    const visitor = await opened({ output: `${'a'.repeat(1997)}\x1b[31mred` });
    await visitor.press('Show more');
    await until(() => visitor.all('.text span')[0]?.textContent === 'red');
  });

  it('shows nesting past 64 levels, and arguments still arriving, as text', async () => {
    for (const argsText of ['['.repeat(70) + '"deep"' + ']'.repeat(70), '{"query":"dee']) {
      await (await opened({ argsText, args: undefined })).sees(argsText.slice(-12));
    }
  });

  it("lets the host draw a tool where the page's CSS reaches, for as long as the card lives", async () => {
    await fixture(html`<style>.weather { color: rgb(1, 2, 3); }</style>`);
    const calls = [];
    const weather = (container, { args }) => {
      Object.assign(container, { className: 'weather', textContent: `Sky of ${args.city}` });
      calls.push('draw');
      return { update: ({ output }) => container.append(`: ${output}`), destroy: () => calls.push('destroy') };
    };
    const visitor = await openChat({ toolRenderers: { weather } });
    const request = await visitor.ask();
    request.event('wf:tool_call', { id: 'a', name: 'weather', args: { city: 'Oslo' } });
    request.event('wf:tool_call', { id: 'b', name: 'constructor', args: {} });
    await visitor.sees('Sky of Oslo');
    visitor.chat.toolRenderers = { weather: (...given) => weather(...given) };
    request.event('wf:tool_result', { id: 'a', ok: true, output: 'clear' });
    await visitor.sees('Sky of Oslo: clear');
    expect(getComputedStyle(query(visitor.chat, '.weather')).color).to.equal('rgb(1, 2, 3)');
    visitor.chat.clear();
    await until(() => !visitor.chat.children.length);
    expect(calls).to.deep.equal(['draw', 'destroy']);
  });
});

describe('<wf-reasoning>', () => {
  it('is folded, live while it streams, and then gives its duration', async () => {
    const reasoning = await fixture(html`<wf-reasoning text="Weigh **it**" streaming></wf-reasoning>`);
    expect(shownText(reasoning)).to.equal('Reasoning…');
    const visitor = visit(reasoning);
    await visitor.press('Reasoning…');
    Object.assign(reasoning, { streaming: false, duration: 12_000 });
    await visitor.sees('Reasoned for 12s Weigh it');
  });
});
