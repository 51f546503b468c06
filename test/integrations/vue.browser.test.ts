import { expect, fixture } from '@open-wc/testing';
import { createApp, h, inject, nextTick, onUnmounted, ref, shallowRef } from 'vue';
import { textOf } from '../../src/index.ts';
import { useChat, WfChat } from '../../src/integrations/vue/index.ts';
import { visit } from '../support/chat.ts';
import { startServer } from '../support/remote-server.ts';
import { until } from '../support/until.ts';
import { callTool, componentCases, finishTool, useChatCases, watchConsole } from './react-and-vue-cases.ts';

const Counter = {
  props: { call: Object, label: { default: 'counter' }, whenGone: Function },
  setup(props) {
    onUnmounted(() => props.whenGone?.());
    return { count: ref(0), place: inject('place') };
  },
  template: '<p>{{ label }} {{ call.state }} {{ place }} <button @click="count++">{{ count }}</button></p>',
};

describe('Vue', () => {
  const logged = watchConsole();
  let app;
  function unmount() {
    app?.unmount();
    app = undefined;
  }
  afterEach(unmount);

  /** The props are deeply reactive, as they often are in an app. */
  async function mount(view, first = {}) {
    const root = await fixture('<div style="width: 420px; height: 520px"></div>');
    const props = ref(first);
    app = createApp(view(props)).component('WfChat', WfChat).provide('place', 'in context');
    app.mount(root);
    const set = (next) => ((props.value = next), nextTick());
    return { root, chat: root.firstElementChild, set, unmount };
  }

  describe('<WfChat>', () => {
    const mountChat = (first) => mount((props) => ({ render: () => h(WfChat, props.value) }), first);

    componentCases({
      mount: mountChat,
      counter: (label, whenGone) => (props) => h(Counter, { ...props, label, whenGone }),
      fence: ({ code }) => code.toUpperCase(),
    });

    it('takes a template’s flags, listeners, slots and inline table of components', async () => {
      const server = await startServer();
      const [renders, done, instance] = [ref(0), ref(0), shallowRef()];
      const { chat } = await mount(() => ({
        setup: () => ({ url: server.url, Counter, renders, done, instance }),
        template: `
          <WfChat ref="instance" class="wide" :endpoint="url" tool-history :tool-renderers="{ tide: Counter }" @wf-done="done++">
            <template #header>Harbour {{ renders }}</template>
          </WfChat>`,
      }));
      const { sees, press } = visit(chat);
      instance.value.$el.send('Hi');
      const request = callTool(await server.next());
      await press('0');
      renders.value++;
      finishTool(request).answer('Hello');
      await sees('counter done in context 1');
      await until(() => done.value === 1);
      expect(chat).to.include({ toolHistory: true, className: 'wide' });
      expect(chat.querySelector('[slot=header]')).to.have.text('Harbour 1');
    });

    it('outlives a renderer that throws, and tries it again with the next value', async () => {
      const server = await startServer();
      const tide = ({ call }) => `at ${call.output.trim()}`;
      const { chat } = await mountChat({ endpoint: server.url, toolRenderers: { tide } });
      app.config.errorHandler = (error) => console.error(error);
      chat.send('Hi');
      const request = callTool(await server.next());
      await until(() => logged.length);
      finishTool(request);
      await visit(chat).sees('at 14:20');
      expect(logged.splice(0).join()).to.contain('TypeError');
    });
  });

  describe('useChat', () => {
    useChatCases(logged, async (first) => {
      let chat;
      const view = (options) => ({
        setup() {
          chat = useChat(options);
          return () => chat.messages.value.map(({ id, parts }) => h('p', { key: id }, textOf(parts)));
        },
      });
      return { ...(await mount(view, first)), chat: () => chat };
    });
  });
});
