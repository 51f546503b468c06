// Checked by `npm run types`, against the built declarations. Nothing here runs.
import { createRef } from 'react';
import { h } from 'vue';
import type { WfChat as Element } from 'wf-chat';
import { useChat, WfChat, WfMarkdown } from 'wf-chat/react';
import * as vue from 'wf-chat/vue';

export const right = [
  <WfChat ref={createRef<Element>()} className="wide" protocol="ag-ui" onWfDone={({ detail }) => detail.message.id} />,
  <WfChat toolRenderers={{ search: ({ call }) => call.name }} fenceRenderers={{ chart: ({ code }) => code }} />,
  <WfMarkdown text="**Hi**" streaming />,
  h(vue.WfChat, { protocol: 'ag-ui', onWfDone: ({ detail }) => detail.message.id }),
  useChat({ endpoint: '/api/chat', onError: ({ code }) => code }).messages[0]?.parts,
  vue.useChat(() => ({ endpoint: '/api/chat' })).messages.value[0]?.parts,
];

export const wrong = [
  // @ts-expect-error: there is no such protocol
  <WfChat protocol="pigeon" />,
  // @ts-expect-error: there is no such property
  <WfMarkdown endpoint="/api/chat" />,
  // @ts-expect-error: the event has a message
  <WfChat onWfDone={({ detail }) => detail.text} />,
  // @ts-expect-error: a tool's renderer gets a call
  <WfChat toolRenderers={{ search: ({ code }: { code: string }) => code }} />,
  // @ts-expect-error: there is no such protocol
  h(vue.WfChat, { protocol: 'pigeon' }),
  // @ts-expect-error: the event has a message
  h(vue.WfChat, { onWfDone: ({ detail }) => detail.text }),
];
