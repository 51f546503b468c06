// What React's and Vue's components must both do. `mount(props)` shows a `<WfChat>`, and `set(props)` renders it anew.
import { expect } from '@open-wc/testing';
import { unref } from 'vue';
import { ChatController } from '../../src/index.ts';
import { memoryStore } from '../storage/memory-store.ts';
import { visit } from '../support/chat.ts';
import { startServer } from '../support/remote-server.ts';
import { until } from '../support/until.ts';

export function callTool(request, name = 'tide') {
  return request.event('wf:message_start').event('wf:tool_call', { id: 'a', name, args: { harbour: 'Gull Point' } });
}

export const finishTool = (request) => request.event('wf:tool_result', { id: 'a', ok: true, output: '14:20' });

/** Gathers what is logged as an error or warning. A test that expects some takes them out. */
export function watchConsole() {
  const logged = [];
  const { error, warn } = console;
  beforeEach(() => {
    console.error = console.warn = (...words) => logged.push(words.join(' '));
  });
  afterEach(() => {
    Object.assign(console, { error, warn });
    expect(logged.splice(0)).to.eql([]);
  });
  return logged;
}

/** `counter(label)` makes a new function that draws a button with its own count, the call and the app's context. */
export function componentCases({ mount, counter, fence }) {
  async function open(props = {}) {
    const server = await startServer();
    const endpoint = `${server.url}/api/chat`;
    const { chat, set, unmount } = await mount({ endpoint, ...props });
    const ask = () => (chat.send('Hi'), server.next('/chat'));
    return Object.assign(visit(chat), { chat, ask, unmount, set: (more) => set({ endpoint, ...more }) });
  }

  it('sets attributes and properties, and resets those that go', async () => {
    const { chat, set } = await open({
      heading: 'Tides',
      toolHistory: true,
      maxRequestBytes: 9,
      suggestions: ['When?'],
    });
    expect(chat).to.deep.include({ heading: 'Tides', toolHistory: true, maxRequestBytes: 9, suggestions: ['When?'] });
    await set({ toolHistory: false });
    expect(chat).to.include({
      heading: undefined,
      toolHistory: false,
      maxRequestBytes: undefined,
      suggestions: undefined,
    });
  });

  it('leaves a panel that the visitor opened open through a render', async () => {
    const { chat, set, press } = await open({ launcher: true, open: false });
    await press('Open chat');
    await set({ launcher: true, open: false, heading: 'Again' });
    expect(chat.open).to.equal(true);
  });

  it('uses the latest headers and listeners, once each', async () => {
    const heard = [];
    const props = (name) => ({ headers: () => ({ Authorization: name }), onWfDone: () => heard.push(name) });
    const { ask, set } = await open(props('old'));
    await set(props('new'));
    const request = await ask();
    expect(request.headers.authorization).to.equal('new');
    request.answer('Hello');
    await until(() => heard.length);
    expect(heard).to.eql(['new']);
  });

  it('lets a listener cancel a message, until it is taken away', async () => {
    const { chat, set } = await open({ onWfSend: (event) => event.preventDefault() });
    expect(chat.send('Hi')).to.equal(false);
    await set({});
    expect(chat.send('Hi')).to.equal(true);
  });

  it('opens the conversation that it is given, tells of others, and stays when the prop goes', async () => {
    const ids = [];
    const props = { storageKey: 'ann', store: memoryStore(), onWfConversation: ({ detail }) => ids.push(detail.id) };
    const { chat, ask, set, sees, text } = await open({ ...props, conversation: 'a' });
    (await ask()).answer('Hello');
    await sees('Hi Hello');
    await set({ ...props, conversation: 'b' });
    await until(() => !text().includes('Hello'));
    await set({ ...props, conversation: 'a' });
    await sees('Hi Hello');
    await set(props);
    await chat.updateComplete;
    expect([chat.conversation, ids]).to.eql(['a', ['a', 'b', 'a']]);
  });

  it('takes a controller, and goes back to its own', async () => {
    const controller = new ChatController();
    controller.load([{ role: 'user', content: 'From before' }]);
    const { chat, set, sees } = await open({ controller });
    await sees('From before');
    expect(chat.controller).to.equal(controller);
    await set({});
    expect(chat.controller.getSnapshot().messages).to.eql([]);
  });

  it('keeps an inline renderer’s state through renders and updates, with the app’s context', async () => {
    const { ask, set, sees, press } = await open({ toolRenderers: { tide: counter('first') } });
    const request = callTool(await ask());
    await sees('first running in context');
    await press('0');
    await set({ toolRenderers: { tide: counter('second') } });
    finishTool(request);
    await sees('second done in context 1');
  });

  it('draws with a renderer that comes later, and stops when it goes', async () => {
    const { chat, ask, set, sees } = await open();
    callTool(await ask());
    await sees('Gull Point');
    await set({ toolRenderers: { tide: counter('late') } });
    await sees('late running');
    await set({ toolRenderers: { tide: undefined } });
    await until(() => !chat.childElementCount);
  });

  it('unmounts a renderer with its conversation', async () => {
    let unmounted = 0;
    const { chat, ask, sees, text } = await open({ toolRenderers: { tide: counter('tide', () => unmounted++) } });
    callTool(await ask());
    await sees('tide running');
    const before = unmounted;
    chat.clear();
    await until(() => unmounted > before);
    expect(text()).not.to.contain('tide running');
  });

  it('draws a fence with a component', async () => {
    const { ask, sees } = await open({ fenceRenderers: { shout: fence } });
    const request = (await ask()).event('wf:token', { text: '```shout\nhigh\n' });
    await sees('HIGH');
    request.event('wf:token', { text: 'water\n```\n' });
    await sees('HIGH WATER');
  });

  it('lets go of the server when it unmounts', async () => {
    const { ask, sees, unmount } = await open({ toolRenderers: { tide: counter('tide') } });
    const request = callTool(await ask());
    await sees('tide running');
    unmount();
    await until(() => request.closed);
  });
}

/** `mount(options)` shows the text of each message from `useChat(options)`, and gives `chat()`, its latest result. */
export function useChatCases(logged, mount) {
  async function open(options = {}) {
    const server = await startServer();
    const endpoint = `${server.url}/api/chat`;
    const { root, chat, set, unmount } = await mount({ endpoint, ...options });
    const ask = () => (chat().send('Hi'), server.next('/chat'));
    return { sees: visit(root).sees, server, chat, ask, unmount, set: (more) => set({ endpoint, ...more }) };
  }

  it('shows a reply as it grows, and stops it', async () => {
    const done = [];
    const { ask, chat, sees } = await open({ onDone: ({ message }) => done.push(message.status) });
    const request = (await ask()).event('wf:token', { text: 'High' });
    await sees('Hi High');
    request.event('wf:token', { text: ' water' });
    await sees('Hi High water');
    chat().stop();
    await until(() => request.closed);
    expect(done).to.eql(['stopped']);
  });

  it('keeps a reply through new options, which count from the next request', async () => {
    const { ask, set, sees, chat } = await open({ headers: { Authorization: 'old' }, body: { plan: 'free' } });
    const request = await ask();
    await set({ headers: { Authorization: 'new' } });
    request.answer('Hello');
    await sees('Hi Hello');
    await until(() => !chat().controller.getSnapshot().live);
    const next = await ask();
    expect(next.headers.authorization).to.equal('new');
    expect(next.json).not.to.have.property('plan');
  });

  it('follows a new endpoint', async () => {
    const { ask, set, server } = await open();
    await set({ endpoint: `${server.url}/other/chat` });
    expect((await ask()).url).to.equal('/other/chat');
  });

  it('cancels a message when onSend returns false', async () => {
    const { chat } = await open({ onSend: () => false });
    expect(chat().send('Hi')).to.equal(false);
  });

  it('switches between versions', async () => {
    const { ask, chat, sees, server } = await open();
    (await ask()).answer('One');
    await until(() => !chat().controller.getSnapshot().live);
    const first = chat().controller.getSnapshot().messages[1];
    chat().retry();
    (await server.next()).answer('Two');
    await sees('Hi Two');
    await until(() => chat().showVersion(first.id));
    await sees('Hi One');
  });

  it('saves under its key, lists, and shows each user only their own', async () => {
    const store = memoryStore();
    const { ask, chat, set, sees } = await open({ storageKey: 'ann', store });
    const titles = async () => (await unref(chat().saved)?.list())?.map(({ title }) => title);
    (await ask()).answer('Hello');
    await sees('Hi Hello');
    await until(async () => `${await titles()}` === 'Hi');
    await set({ storageKey: 'bob', store });
    await until(async () => (await titles())?.length === 0 && !unref(chat().messages).length);
    await set({ storageKey: 'ann', store: { ...store } });
    await sees('Hi Hello');
    await set({});
    await until(() => !unref(chat().saved));
  });

  it('opens the conversation that it is given, and tells of each change', async () => {
    const ids = [];
    const options = { storageKey: 'ann', store: memoryStore(), onConversation: ({ id }) => ids.push(id) };
    const { ask, chat, set, sees } = await open({ ...options, conversation: 'a' });
    (await ask()).answer('Hello');
    await sees('Hi Hello');
    chat().clear();
    const fresh = chat().controller.getSnapshot().id;
    await set({ ...options, conversation: 'a' });
    await set({ ...options, conversation: 'b' });
    await set({ ...options, conversation: 'a' });
    await sees('Hi Hello');
    expect(ids).to.eql([fresh, 'b', 'a']);
  });

  it('says once that saving has failed', async () => {
    const errors = [];
    const store = { ...memoryStore(), write: () => Promise.reject(new Error('Full')) };
    const { ask, sees } = await open({
      storageKey: 'ann',
      store,
      onStorageError: ({ error }) => errors.push(error.message),
    });
    (await ask()).answer('Hello');
    await sees('Hi Hello');
    await until(() => errors.length);
    expect([errors, logged.splice(0).length]).to.eql([['Full'], 1]);
  });

  it('resumes a reply that the server is still writing, with one request', async () => {
    const { server, sees } = await open({ conversation: 'a', resume: true });
    (await server.next('/chat/a/stream')).answer('Still here');
    await sees('Still here');
    expect(server.requests).to.have.length(1);
  });

  it('follows a controller that it was given', async () => {
    const controller = new ChatController();
    const { sees } = await open({ controller });
    controller.load([{ role: 'user', content: 'From before' }]);
    await sees('From before');
    expect(controller.transport).to.equal(undefined);
  });

  it('lets go of the server when it unmounts', async () => {
    const { ask, unmount } = await open();
    const request = await ask();
    unmount();
    await until(() => request.closed);
  });
}
