import { expect, fixture, html } from '@open-wc/testing';
import { startChannelServer } from '../support/channel-remote.ts';
import { frames, visit } from '../support/chat.ts';
import { control, controls, query, shownText } from '../support/dom.ts';
import { sleep, until } from '../support/until.ts';

async function join(server) {
  const chat = await fixture(html`<wf-chat style="width: 480px; height: 560px" endpoint=${server.url}></wf-chat>`);
  const is = (state) =>
    until(() => chat.controller.getSnapshot().connection === state, `the connection to be ${state}`);
  await is('open');
  return Object.assign(visit(chat), { chat, is, server });
}

const open = async (options) => join(await startChannelServer(options));
const sockets = (server, count) => until(async () => (await server.read()).sockets === count, `${count} sockets`);
const times = (visitor, words) => visitor.text().split(words).length - 1;

/** What each recorded run shows once, in order. */
const RUNS = {
  'connect-and-answer': ['Hello! How can I help?'],
  thinking: ['Reason', 'No: 91 = 7 x 13.'],
  'tools-over-three-rounds': ['grep', 'no such file', 'In tax.js, line 1.'],
  'provider-failure': ['The tax rate went', 'deepseek stream error: terminated'],
  'stop-honoured': ['One, two,', 'Stopped'],
  'stop-ignored': ['One, two, three, four, five.', 'did not stop'],
};

for (const kind of ['spec', 'basic', 'extended']) {
  describe(`<wf-chat> on the ${kind} channel server`, () => {
    it('shows each recorded run', async () => {
      const visitor = await open({ kind });
      for (const [name, shown] of Object.entries(RUNS)) {
        const [{ client }] = await visitor.server.play(name);
        visitor.chat.send(client.content);
        if (name.startsWith('stop')) await visitor.sees('One, two,').then(() => visitor.chat.stop());
        for (const words of shown) await visitor.sees(words);
        await until(() => !visitor.has('Stop'));
        expect(shown.map((words) => times(visitor, words))).to.deep.equal(shown.map(() => 1));
        expect(visitor.text()).to.not.match(/undefined|I should search/);
        expect(controls(visitor.chat, /Retry|Regenerate|Edit/)).to.be.empty;
        visitor.chat.clear();
        await until(() => !visitor.text().includes(client.content));
      }
    });

    it('keeps the transcript and the draft through a restart, and sends what waited', async () => {
      const visitor = await open({ kind });
      await visitor.say('One');
      await visitor.sees('You said: One');
      await visitor.server.close();
      await until(() => shownText(visitor.chat).includes('Reconnecting'));
      await visitor.say('Two');
      await visitor.type('Three');
      await visitor.server.start();
      await visitor.sees('You said: Two');
      expect([times(visitor, 'You said'), visitor.box.value]).to.deep.equal([2, 'Three']);
      expect(/no longer remember/.test(visitor.text())).to.equal(kind === 'basic');
    });
  });
}

describe('<wf-chat> on a channel', () => {
  it('asks for each permission, and shows the diff unasked', async () => {
    const visitor = await open();
    await visitor.server.play('permission-and-diff');
    await visitor.say('Go');
    await visitor.find('Always allow');
    await visitor.press('Approve');
    await visitor.sees('npm test');
    await visitor.press('Reject');
    await visitor.sees('I did not run the tests.');
    await until(() => shownText(query(visitor.chat, 'wf-diff')).includes('+ const TAX_RATE = 0.21;'));
    expect((await visitor.server.read()).received.slice(1).map(({ result }) => result)).to.deep.equal(['yes', 'no']);
  });

  it('lets only the newest permission be answered, and offers a way out', async () => {
    const visitor = await open();
    await visitor.server.play('two-permissions');
    await visitor.say('Go');
    await visitor.find('Reconnect');
    await visitor.find('Approve');
    expect(controls(visitor.chat, 'Approve')).to.have.length(1);
    await visitor.press('Approve');
    await visitor.press('Reconnect');
    await until(() => !visitor.has('Stop') && !visitor.has('Reconnect'));
    await visitor.say('Again');
    await visitor.sees('You said: Again');
  });

  it('loads older history on scrolling up, and the line being read stays', async () => {
    const server = await startChannelServer({ cors: true, fixedSession: 'old' });
    const deltas = Array(98).fill({ type: 'text', content: 'word ' });
    const turn = (_, n) => [{ type: 'user_input', content: `Question ${n}.` }, ...deltas, { type: 'stop' }];
    await server.session('old', Array.from({ length: 30 }, turn).flat());
    const visitor = await join(server);
    await visitor.sees('Question 29.');
    const count = () => visitor.chat.controller.getSnapshot().messages.length;
    expect(count()).to.equal(40);
    const line = () => visitor.all('*').findLast((node) => node.textContent.trim() === 'Question 10.');
    const scroller = await until(() => visitor.all('*').find((node) => node.scrollTop > 0));
    // Held back, so that the line can be measured first.
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    visitor.chat.fetch = (...request) => gate.then(() => fetch(...request));
    await until(async () => {
      scroller.dispatchEvent(new WheelEvent('wheel', { deltaY: -100 }));
      scroller.scrollTop = 0;
      await frames();
      return line() && !scroller.scrollTop;
    });
    const top = line().getBoundingClientRect().top;
    release();
    await until(() => count() === 60 && scroller.scrollTop > 0);
    await frames();
    expect(line().getBoundingClientRect().top).to.be.closeTo(top, 1);
    expect(control(visitor.chat, /older|earlier/i)).to.not.exist;
  });

  it('connects at once when the network returns', async () => {
    const visitor = await open();
    await visitor.server.close();
    await visitor.is('reconnecting');
    // Every attempt but the one that the event starts hangs here.
    let attempts = 0;
    visitor.chat.socket = () => (attempts++ ? {} : new Promise(() => {}));
    await until(() => attempts);
    await visitor.server.start();
    dispatchEvent(new Event('online'));
    await visitor.is('open');
  });

  it('has at most one socket, and none after removal', async () => {
    const { chat, server, is } = await open();
    const parent = chat.parentNode;
    for (let round = 0; round < 10; round++) {
      Object.assign(chat, { headers: {}, labels: {}, suggestions: [], commands: [], endpoint: server.url });
      chat.remove();
      if (round % 5 === 0) await sockets(server, 0);
      parent.append(chat);
      await chat.updateComplete;
    }
    await is('open');
    expect((await server.read()).mostSockets).to.equal(1);

    await server.close();
    await is('reconnecting');
    chat.remove();
    await sleep(0);
    await server.start();
    const { attempts } = await server.read();
    dispatchEvent(new Event('online'));
    // Nothing can be awaited here: this is longer than the next attempt's delay.
    await sleep(600);
    expect(await server.read()).to.deep.include({ sockets: 0, attempts });
  });
});
