import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createElement, StrictMode } from 'react';
import { renderToString as renderReact } from 'react-dom/server';
import { createSSRApp, h } from 'vue';
import { renderToString as renderVue } from 'vue/server-renderer';
import { useChat as useReactChat } from '../../src/integrations/react/use-chat.ts';
import { useChat as useVueChat } from '../../src/integrations/vue/use-chat.ts';

const RENDERERS = {
  React(options) {
    function View() {
      const { messages, saved } = useReactChat(options);
      return createElement('p', null, `${messages.length} ${saved}`);
    }
    return renderReact(createElement(StrictMode, null, createElement(View)));
  },
  Vue(options) {
    function setup() {
      const { messages, saved } = useVueChat(options);
      return () => h('p', `${messages.value.length} ${saved.value}`);
    }
    return renderVue(createSSRApp({ setup }));
  },
};

for (const [name, render] of Object.entries(RENDERERS)) {
  test(`${name}'s useChat renders an empty chat on a server, and touches neither store nor network`, async ({
    mock,
  }) => {
    const call = mock.fn();
    const logged = mock.method(console, 'error');
    const markup = await render({
      endpoint: '/api/chat',
      storageKey: 'ann',
      conversation: 'a',
      resume: true,
      keepAlive: true,
      store: { latest: call, list: call, read: call, write: call, delete: call },
      fetch: call,
      onConversation: call,
      onStorageError: call,
    });
    // Either would start only once its code had loaded.
    await Promise.all([import('../../src/storage/index.ts'), import('../../src/transports/wf/index.ts')]);
    await new Promise(setImmediate);
    assert.deepEqual([markup, call.mock.callCount(), logged.mock.callCount()], ['<p>0 undefined</p>', 0, 0]);
  });
}
