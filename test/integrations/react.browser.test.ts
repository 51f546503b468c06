import { expect, fixture } from '@open-wc/testing';
import {
  createContext,
  createElement as h,
  createRef,
  lazy,
  memo,
  Profiler,
  StrictMode,
  useContext,
  useEffect,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { textOf } from '../../src/index.ts';
import { useChat, WfChat } from '../../src/integrations/react/index.ts';
import { visit } from '../support/chat.ts';
import { startServer } from '../support/remote-server.ts';
import { until } from '../support/until.ts';
import { callTool, componentCases, finishTool, useChatCases, watchConsole } from './react-and-vue-cases.ts';

const Place = createContext('out of context');

describe('React', () => {
  const logged = watchConsole();
  let app;
  afterEach(() => app.unmount());

  async function mount(view, props) {
    const root = await fixture('<div style="width: 420px; height: 520px"></div>');
    app = createRoot(root);
    const set = (next) =>
      flushSync(() => app.render(h(StrictMode, null, h(Place.Provider, { value: 'in context' }, h(view, next)))));
    set(props);
    return { root, chat: root.firstElementChild, set, unmount: () => app.unmount() };
  }

  async function openWithTool(props) {
    const server = await startServer();
    const endpoint = `${server.url}/api/chat`;
    const { chat, set } = await mount(WfChat, { endpoint, ...props });
    chat.send('Hi');
    const request = callTool(await server.next());
    return { sees: visit(chat).sees, request, set: (more) => set({ endpoint, ...more }) };
  }

  const counter =
    (label, onUnmount) =>
    ({ call }) => {
      const [count, setCount] = useState(0);
      useEffect(() => onUnmount, []);
      const button = h('button', { onClick: () => setCount(count + 1) }, count);
      return h('p', null, `${label} ${call.state} ${useContext(Place)} `, button);
    };

  describe('<WfChat>', () => {
    componentCases({ mount: (props) => mount(WfChat, props), counter, fence: ({ code }) => code.toUpperCase() });

    it('passes on its ref, class, HTML props and slotted children', async () => {
      const ref = createRef();
      const children = h('b', { slot: 'header' }, 'Harbour');
      const { chat } = await mount(WfChat, { ref, className: 'wide', id: 'help', children });
      await chat.updateComplete;
      expect(ref.current).to.equal(chat);
      expect(chat.matches('#help.wide')).to.equal(true);
      expect(chat.querySelector('b').assignedSlot.name).to.equal('header');
    });

    it('swaps a renderer for one with other hooks, a memo and a lazy one', async () => {
      const { sees, set } = await openWithTool({ toolRenderers: { tide: counter('counter') } });
      await sees('counter running');
      const others = {
        plain: () => useRef('plain').current,
        memo: memo(() => 'memo'),
        lazy: lazy(async () => ({ default: () => 'lazy' })),
      };
      for (const [name, tide] of Object.entries(others)) {
        set({ toolRenderers: { tide } });
        await sees(name);
      }
    });

    it('outlives a renderer that throws, and tries it again with the next value', async () => {
      const { sees, request } = await openWithTool({
        toolRenderers: { tide: ({ call }) => `at ${call.output.trim()}` },
      });
      await until(() => logged.length);
      finishTool(request);
      await sees('at 14:20');
      expect(logged.splice(0).join()).to.contain('TypeError');
    });

    it('renders nothing in React while text streams', async () => {
      const server = await startServer();
      let commits = 0;
      const { chat } = await mount(() =>
        h(
          Profiler,
          { id: 'chat', onRender: () => commits++ },
          h(WfChat, { endpoint: server.url, toolRenderers: { tide: counter('tide') } }),
        ),
      );
      chat.send('Hi');
      const request = finishTool(callTool(await server.next())).event('wf:token', { text: 'High' });
      await visit(chat).sees('tide done in context 0 High');
      const before = commits;
      request.event('wf:token', { text: ' water' });
      await visit(chat).sees('High water');
      expect(commits).to.be.above(0).and.equal(before);
    });
  });

  describe('useChat', () => {
    useChatCases(logged, async (options) => {
      let latest;
      const View = (props) =>
        (latest = useChat(props)).messages.map(({ id, parts }) => h('p', { key: id }, textOf(parts)));
      return { ...(await mount(View, options)), chat: () => latest };
    });

    it('has opened its conversation by the time that a child’s effect sends', async () => {
      const server = await startServer();
      function Asker({ send }) {
        const asked = useRef(false);
        useEffect(() => void (asked.current ||= send('Hi')), [send]);
      }
      const { root } = await mount(() => {
        const { send, messages, state } = useChat({ endpoint: server.url, conversation: 'a' });
        return h('p', null, h(Asker, { send }), [state.id, ...messages.map(({ parts }) => textOf(parts))].join(' '));
      });
      (await server.next()).answer('Hello');
      await visit(root).sees('a Hi Hello');
    });

    it('keeps a reply that an effect asked for through StrictMode’s second mount', async () => {
      const server = await startServer();
      const { root } = await mount(() => {
        const { send, messages } = useChat({ endpoint: server.url });
        const asked = useRef(false);
        useEffect(() => void (asked.current ||= send('Hi')), [send]);
        return messages.map(({ parts }) => textOf(parts)).join(' ');
      });
      (await server.next()).answer('Hello');
      await visit(root).sees('Hi Hello');
      expect(server.requests).to.have.length(1);
    });
  });
});
