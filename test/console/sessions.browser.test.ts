import { expect } from '@open-wc/testing';
import { startChannelServer } from '../support/channel-remote.ts';
import { click } from '../support/chat.ts';
import { until } from '../support/until.ts';
import { exchange, openConsole, spyOnFetch, startReference } from './setup.ts';

const choose = async (user, title) => click((await user.row(title)).querySelector('button'));

async function remove(user, title) {
  await user.press(`Actions for ${title}`);
  await user.press('Delete');
  await user.find('Keep');
  await user.press('Delete');
}

describe('the console’s sessions', () => {
  it('titles each by its first message, however long ago that was', async () => {
    const server = await startReference();
    const deltas = Array.from({ length: 2500 }, () => ({ type: 'text', content: '.' }));
    await server.seed([{ type: 'user_input', content: ' The <b>first</b>\n words' }, ...deltas, ...exchange('Later')]);
    const user = await openConsole(server);
    await user.row('The <b>first</b> words');
    expect(user.titles()).to.have.members(['No messages yet', 'The <b>first</b> words']);
    await user.run('List the files');
    await user.row('List the files');
    await user.shows('header', `List the files ${user.state().session.id} Turn 2 of 20 scripted Context`);
  });

  it('switches, starts anew and deletes, and each keeps its own draft', async () => {
    const server = await startReference();
    const id = await server.seed(exchange('About tea', 'Tea is green.'));
    const user = await openConsole(server);
    await user.run('Hello');
    await user.type('unsent');
    await user.shows('status-bar', '≈ 2 tokens');
    await choose(user, 'About tea');
    await user.sees('Tea is green.');
    expect(user.box.value).to.equal('');
    await user.run('More tea');
    expect(JSON.stringify((await server.sessions()).find((session) => session.id === id))).to.contain('More tea');

    await until(() => user.titles()[0] === 'About tea', 'the list to settle');
    await choose(user, 'Hello');
    await until(() => user.box.value === 'unsent');
    await remove(user, 'About tea');
    await until(() => !user.titles().includes('About tea'));
    expect((await server.sessions()).map((session) => session.id)).not.to.contain(id);

    await user.press('New session');
    await user.row('No messages yet');
    expect((await server.sessions()).map((session) => session.id)).to.contain(user.state().session.id);
    expect(user.state().messages).to.deep.equal([]);
  });

  for (const storageKey of [undefined, `drafts ${Math.random()}`]) {
    const how = storageKey ? 'with a storage key' : 'with no storage key';

    it(`leaves the draft and the queue with their session at New session, ${how}`, async () => {
      const user = await openConsole(await startChannelServer({ cors: true, echo: false }), { storageKey });
      user.element.send('Under way');
      user.element.send('Queued');
      await user.type('unsent');
      await user.row('Under way');
      await user.press('New session');
      await until(() => user.box.value === '');
      expect(user.state().queue).to.eql([]);
      await user.connected();
      await choose(user, 'Under way');
      await until(() => user.box.value === 'unsent');
      expect(user.state().queue.map(({ text, held }) => [text, held])).to.eql([['Queued', true]]);
    });

    it(`takes the draft to a new session if the server lists none, ${how}`, async () => {
      const server = await startChannelServer({ cors: true, rest: 'off' });
      const user = await openConsole(server, { storageKey: storageKey && `${storageKey} unlisted` });
      await user.run('Hello');
      await user.type('unsent');
      await user.press('New session');
      await until(() => !user.state().messages.length);
      expect(user.state().draft.text).to.equal('unsent');
    });
  }

  it('keeps a queue that has no draft beside it, through any number of switches', async () => {
    const server = await startChannelServer({ cors: true, echo: false });
    await server.session('tea', exchange('About tea'));
    await server.session('milk', exchange('About milk'));
    const user = await openConsole(server);
    const show = async (title) => {
      await choose(user, title);
      await user.sees(title);
      await user.connected();
    };
    await show('About tea');
    await show('About milk');
    user.element.send('Under way');
    user.element.send('Queued');
    await show('About tea');
    await show('About milk');
    expect(user.state().queue.map(({ text }) => text)).to.eql(['Queued']);
  });

  it('adds what was typed outside any session to the draft of the one chosen', async () => {
    const server = await startChannelServer({ cors: true });
    const user = await openConsole(server);
    await user.run('Hello');
    await user.row('Hello');
    await user.type('first');
    await server.set({ startupError: 'Starting up' });
    await user.press('New session');
    await user.sees('Starting up');
    await user.type('second');
    await choose(user, 'Hello');
    await until(() => user.box.value === 'first\nsecond');
  });

  it('keeps drafts when the element is moved, but not for another user', async () => {
    const user = await openConsole(await startChannelServer({ cors: true }), { storageKey: `ann ${Math.random()}` });
    await user.run('Hello');
    await user.row('Hello');
    await user.type('private');
    await user.press('New session');
    await user.connected();
    user.element.parentNode.append(user.element);
    await choose(user, 'Hello');
    await until(() => user.box.value === 'private');
    await user.connected();

    user.element.storageKey = `bob ${Math.random()}`;
    await until(() => user.box.value === '');
    await user.connected();
    await choose(user, 'Hello');
    await user.sees('You said: Hello');
    expect(user.state().draft.text).to.equal('');
  });

  it('moves to a new session when its own is deleted', async () => {
    const server = await startReference();
    const user = await openConsole(server);
    const { id } = user.state().session;
    await user.run('Doomed');
    await remove(user, 'Doomed');
    await until(() => user.state().session.id && user.state().session.id !== id);
    await until(() => user.titles().every((title) => title === 'No messages yet'));
    await until(async () => (await server.sessions()).every((session) => session.id !== id));
    expect(user.text()).not.to.contain('Doomed');
  });

  it('keeps the title of a session that was left, though its server’s times never move', async () => {
    const user = await openConsole(await startChannelServer({ kind: 'extended', cors: true }));
    await user.row('No messages yet');
    await user.run('Remember me');
    await user.row('Remember me');
    await user.press('New session');
    await until(() => `${user.titles()}` === 'No messages yet,Remember me');
  });

  it('returns to the chosen session under a storage key', async () => {
    const server = await startReference();
    const id = await server.seed(exchange('About tea', 'Tea is green.'));
    const storageKey = `console ${id}`;
    const first = await openConsole(server, { storageKey });
    await choose(first, 'About tea');
    await first.sees('Tea is green.');
    await until(async () => (await first.element.saved.list()).length);
    first.element.controller.disconnect();
    first.element.remove();

    const second = await openConsole(server, { storageKey });
    await second.sees('Tea is green.');
    expect(second.state().session.id).to.equal(id);
    await remove(second, 'About tea');
    await until(async () => !(await second.element.saved.list()).length, 'the saved copy to go');
  });

  it('leaves no saved copy of a deleted session, however often it was opened', async () => {
    const server = await startReference();
    const id = await server.seed(exchange('About tea', 'Tea is green.'));
    await server.seed(exchange('About milk', 'Milk is white.'));
    const user = await openConsole(server, { storageKey: `console ${id}` });
    const copies = async () => `${(await user.element.saved.list()).map(({ title }) => title).sort()}`;
    for (const topic of ['tea', 'milk', 'tea', 'milk']) {
      const before = await until(() => user.element.saved).then(copies);
      await choose(user, `About ${topic}`);
      await until(async () => (await copies()) !== before, 'a new copy');
      await user.connected();
    }
    await remove(user, 'About tea');
    await until(async () => (await copies()) === 'About milk,About milk', 'its copies to go');
    await user.sees('Milk is white.');
  });

  it('also deletes the copy of a session that could only be read', async () => {
    const server = await startReference();
    const holder = await openConsole(server);
    await holder.run('Held elsewhere');
    const user = await openConsole(server, { storageKey: `console ${holder.state().session.id}` });
    await choose(user, 'Held elsewhere');
    await user.shows('frame', 'can only be read here');
    await until(async () => (await user.element.saved.list()).length);
    await user.press('New session', user.part('sidebar'));
    await user.press('Dismiss');
    await remove(user, 'Held elsewhere');
    await until(async () => !(await user.element.saved.list()).length, 'the copy to go');
  });

  it('says when it is not saving', async () => {
    const refuse = () => Promise.reject(new Error('Blocked'));
    const store = { latest: refuse, list: refuse, read: refuse, write: refuse, delete: refuse };
    const user = await openConsole(await startReference(), { storageKey: 'blocked', store });
    await user.shows('frame', 'This conversation is not being saved.');
  });

  it('starts a session from the header while the sidebar is away', async () => {
    const user = await openConsole(await startReference(), {}, 360);
    await user.run('Hello');
    await user.press('New session', user.part('header'));
    await user.shows('header', 'New session');
    expect(user.state().messages).to.eql([]);
  });

  it('mixes nothing when the session changes during a run', async () => {
    const server = await startReference({ pace: 1 });
    const other = await server.seed(exchange('About tea', 'Tea is green.'));
    const user = await openConsole(server);
    const first = user.state().session.id;
    user.element.send('Write a long answer');
    user.element.send('Queued behind it');
    await until(() => user.state().live?.parts.length);
    await choose(user, 'About tea');
    await user.sees('Tea is green.');
    expect([user.state().live, user.state().queue]).to.deep.equal([undefined, []]);
    expect(user.state().messages.map(({ parts }) => parts.map(({ text }) => text))).to.deep.equal([
      ['About tea'],
      ['Tea is green.'],
    ]);
    const stored = Object.fromEntries((await server.sessions()).map(({ id, events }) => [id, events]));
    expect(stored[other]).to.have.length(4);
    expect(stored[first].filter(({ type }) => type === 'user_input')).to.have.length(1);

    await user.connected();
    await choose(user, 'Write a long answer');
    await user.sees('Write a long answer');
    expect(user.text()).not.to.contain('Tea is green.');
    expect(user.state().queue).to.have.length(1);
    expect(user.state().queue[0]).to.include({ text: 'Queued behind it', held: true });
  });

  it('keeps two consoles’ lists in step', async () => {
    const server = await startReference();
    const [one, two] = [await openConsole(server), await openConsole(server)];
    await two.run('From the second');
    await one.row('From the second');
    const { id } = two.state().session;
    await remove(one, 'From the second');
    await until(() => !two.titles().includes('From the second') && two.state().session.id !== id);
  });

  it('fetches only the titles that it draws, a few at a time, and the rest for a search', async () => {
    const sessions = Array.from({ length: 300 }, (_, n) => ({ id: `s${n}`, updatedAt: 1e12 - n * 1000 }));
    let [open, most] = [0, 0];
    const { requests, fetch } = spyOnFetch(async ({ path }) => {
      if (path === '/api/sessions') return Response.json(sessions);
      const [, n] = /\/s(\d+)\/events/.exec(path) ?? [];
      if (!n) return undefined;
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve));
      open--;
      return Response.json(exchange(`Topic ${n}.`));
    });
    const asked = () => requests.filter(({ path }) => /\/s\d+/.test(path)).map(({ path }) => path);
    const user = await openConsole(await startChannelServer({ kind: 'spec' }), { fetch });
    await user.row('Topic 38.');
    expect(asked().length).to.be.within(39, 40);
    await user.write('Search sessions', 'topic 299');
    await user.row('Topic 299.');
    expect(user.titles()).to.deep.equal(['Topic 299.']);
    expect(most).to.equal(3);
    // Asking for a session itself would create it on a real server.
    expect(asked().every((path) => path.endsWith('/events'))).to.equal(true);
  });

  it('changes the mode and the model on the server', async () => {
    const server = await startReference();
    const user = await openConsole(server);
    await user.press('Precise');
    await until(async () => (await user.find('Precise')).getAttribute('aria-pressed') === 'true');
    expect((await server.sessions())[0].mode).to.equal('precise');
    const select = await until(() => user.all('select')[0]);
    select.value = 'demo-instant';
    select.dispatchEvent(new Event('change'));
    await until(() => user.state().session.model === 'demo-instant');
    expect((await server.get('/status')).model).to.equal('demo-instant');
    await user.shows('sidebar', 'Channels webui wf');
  });
});
