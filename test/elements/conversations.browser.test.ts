import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import '../../src/elements/conversations/list.ts';
import { memoryStore } from '../storage/memory-store.ts';
import { expectAccessible } from '../support/axe.ts';
import { openChat, visit } from '../support/chat.ts';
import { focused, query, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

const newKey = () => `user-${Math.random()}`;
const titles = (visitor) => visitor.all('li .title').map((title) => title.textContent);

describe('wf-conversation-list', () => {
  async function openList(count = 3) {
    const items = Array.from({ length: count }, (_, i) => ({
      id: `c${i}`,
      title: `Café ${i}`,
      updatedAt: Date.now() - i * 1e10,
    }));
    const list = await fixture(html`<wf-conversation-list
      style="width: 300px; height: 400px; background: Canvas"
      current="c0"
      .items=${items}
      .actions=${['rename', 'export', 'delete']}
    ></wf-conversation-list>`);
    const heard = [];
    for (const type of ['rename', 'export', 'delete'])
      list.addEventListener(`wf-${type}`, ({ detail }) => heard.push([type, detail]));
    return Object.assign(visit(list), { heard });
  }

  it('draws a page at a time, and searches them all whatever the case and accents', async () => {
    const list = await openList(2000);
    expect(titles(list)).to.have.length(40);
    query(list.root, '.scroller').scrollTop = 1e6;
    await until(() => titles(list).length === 80);
    list.root.found = ['c5'];
    await list.fill(await list.find('Search conversations'), 'CAFE 1999');
    await until(() => `${titles(list)}` === 'Café 5,Café 1999');
  });

  it('renames by keyboard, but not on the Enter that confirms an IME word', async () => {
    const list = await openList();
    await list.press('Actions for Café 1');
    await expectAccessible(list.root);
    await sendKeys({ press: 'Enter' });
    const box = await list.find('Conversation name');
    await sendKeys({ type: ' Tea ' });
    for (const init of [{ isComposing: true }, { keyCode: 229 }])
      box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ...init }));
    expect(list.heard).to.eql([]);
    await sendKeys({ press: 'Enter' });
    await until(() => focused().ariaLabel === 'Actions for Café 1');
    await list.press('Actions for Café 2');
    await list.press('Rename');
    await sendKeys({ type: 'No' });
    await sendKeys({ press: 'Escape' });
    expect(list.heard).to.eql([['rename', { id: 'c1', title: 'Tea' }]]);
  });

  it('deletes only after confirming, and keeps the focus in the list', async () => {
    const list = await openList();
    await list.press('Actions for Café 1');
    for (const press of ['ArrowUp', 'Enter']) await sendKeys({ press });
    await until(() => focused().textContent === 'Keep');
    await expectAccessible(list.root);
    expect(list.heard).to.eql([]);
    for (const press of ['Tab', 'Enter']) await sendKeys({ press });
    expect(list.heard).to.eql([['delete', { id: 'c1' }]]);
    expect(shownText(focused())).to.contain('Café 2');
  });
});

describe('saved conversations', () => {
  async function turn(visitor, text, reply) {
    (await visitor.ask(text)).answer(reply);
    await visitor.sees(reply);
    await visitor.idle();
  }

  it('lists, finds by message text, switches and deletes', async () => {
    const visitor = await openChat({ storageKey: newKey() });
    await turn(visitor, 'About tea', 'Try Oolong');
    await visitor.press('New chat');
    await turn(visitor, 'About <b>tax</b>', 'It is due');
    await visitor.press('Conversations');
    await until(() => `${titles(visitor)}` === 'About <b>tax</b>,About tea');
    await Promise.all(
      query(visitor.chat, '.drawer')
        .getAnimations()
        .map(({ finished }) => finished),
    );
    await expectAccessible(visitor.chat);
    await visitor.fill(await visitor.find('Search conversations'), 'oolong');
    await until(() => `${titles(visitor)}` === 'About tea');
    await visitor.press(/^About tea/);
    await visitor.sees('Try Oolong');
    expect(focused().ariaLabel).to.equal('Conversations');
    for (const name of ['Conversations', 'Actions for About tea', 'Delete', 'Delete']) await visitor.press(name);
    await until(() => `${titles(visitor)}` === 'About <b>tax</b>');
    await sendKeys({ press: 'Escape' });
    await until(() => !visitor.has('Search conversations'));
    expect(visitor.text()).not.to.contain('Oolong');
  });

  it('shows and sends nothing of the previous user, and keeps it for them', async () => {
    const [first, store] = [newKey(), memoryStore()];
    const visitor = await openChat({ storageKey: first, store });
    const { chat } = visitor;
    const request = await visitor.ask('Secret');
    request.event('wf:message_start').event('wf:token', { text: 'Private' });
    await visitor.sees('Private');
    await visitor.press('Conversations');
    await until(() => titles(visitor).length);
    chat.send('Queued');
    chat.controller.setDraft({ text: 'Unsaved' });
    chat.storageKey = newKey();
    const { messages, live, queue, draft } = chat.controller.getSnapshot();
    expect([messages, live, queue, draft.text]).to.eql([[], undefined, [], '']);
    expect((await visitor.ask('Hello')).json.messages).to.eql([{ role: 'user', content: 'Hello' }]);
    await until(() => request.closed);
    await visitor.press('Conversations');
    await until(() => `${titles(visitor)}` === 'Hello');
    expect(JSON.stringify(store.writes.filter(({ key }) => key !== first))).not.to.match(
      /Secret|Private|Queued|Unsaved/,
    );
    chat.storageKey = first;
    await visitor.sees('Private');
    await until(() => visitor.box.value === 'Unsaved');
    expect(shownText(chat)).to.contain('Queued').and.not.contain('Hello');
  });

  it('keeps going when each render brings a new store object, and when it is mounted again', async () => {
    const store = memoryStore();
    const visitor = await openChat({ storageKey: newKey(), store });
    const { chat } = visitor;
    await turn(visitor, 'One', 'Two');
    chat.store = { ...store };
    const parent = chat.parentNode;
    chat.remove();
    await until(() => !chat.saved);
    parent.append(chat);
    await turn(visitor, 'Three', 'Four');
    const writes = store.writes.filter(({ id }) => id === chat.conversation);
    expect(new Set(writes.flatMap(({ put }) => put.map(({ position }) => position))).size).to.equal(4);
  });

  it('waits for a store that is set just after the key', async () => {
    const [storageKey, store] = [newKey(), memoryStore()];
    await turn(await openChat({ storageKey, store }), 'One', 'Two');
    const { chat, server } = await openChat();
    chat.storageKey = storageKey;
    chat.send('Three');
    chat.store = store;
    await chat.updateComplete;
    expect((await server.next('/chat')).json.messages.map(({ content }) => content)).to.eql(['One', 'Two', 'Three']);
  });

  for (const hasList of [false, true]) {
    it(`says once that a provider ${hasList ? 'with' : 'without'} a list is not saving`, async () => {
      const store = { ...memoryStore(), write: () => Promise.reject(new Error('Full')) };
      const provider = await fixture(html`<wf-provider storage-key=${newKey()} .store=${store}>
        ${hasList ? html`<wf-conversations></wf-conversations>` : ''}<wf-composer></wf-composer>
      </wf-provider>`);
      const notices = () =>
        [provider, provider.shadowRoot]
          .flatMap((root) => [...root.querySelectorAll('wf-conversations')])
          .flatMap(({ shadowRoot }) => [...shadowRoot.querySelectorAll('[part=not-saving]')]);
      provider.load([{ role: 'user', content: 'Keep me' }]);
      await until(() => notices().length);
      expect(notices().map(shownText)).to.eql(['This conversation is not being saved.']);
      notices()[0].querySelector('button').click();
      await until(() => !notices().length);
    });
  }

  it('works inside a provider', async () => {
    const provider = await fixture(html`<wf-provider storage-key=${newKey()} style="position: relative; height: 300px">
      <wf-conversations></wf-conversations>
    </wf-provider>`);
    provider.load([{ role: 'user', content: 'Loaded' }]);
    const visitor = visit(provider);
    await visitor.press('Conversations');
    await until(() => `${titles(visitor)}` === 'Loaded');
  });
});
