// assistant-ui at its lightest: bare primitives, throttled updates, no smoothing and no thread list.
import { useChat } from '@ai-sdk/react';
import { AssistantRuntimeProvider, ComposerPrimitive, MessagePrimitive, ThreadPrimitive } from '@assistant-ui/react';
import { useAISDKRuntime } from '@assistant-ui/react-ai-sdk';
import { MarkdownTextPrimitive } from '@assistant-ui/react-markdown';
import { DefaultChatTransport } from 'ai';
import { createElement as h, memo, useState } from 'react';
import { createRoot } from 'react-dom/client';
import remarkGfm from 'remark-gfm';

const THROTTLE_MS = 50;

const remarkPlugins = [remarkGfm];
const Text = memo(() => h(MarkdownTextPrimitive, { smooth: false, remarkPlugins }));

/** A call is one line until it is opened. */
const Tool = memo(({ toolName, argsText, result, status, approval, respondToApproval }) => {
  const [isOpen, setOpen] = useState(false);
  const isAsking = approval && approval.approved === undefined;
  return h(
    'details',
    { open: isAsking, onToggle: (event) => setOpen(event.target.open), style: { border: '1px solid', padding: 6 } },
    h('summary', null, `${toolName}: ${status.type}`),
    isOpen && h('pre', null, `${argsText}\n${JSON.stringify(result, null, 2) ?? ''}`),
    isAsking && h('button', { onClick: () => respondToApproval({ approved: true }) }, 'Approve'),
  );
});

const components = { Text, tools: { Fallback: Tool } };
const Message = () => h(MessagePrimitive.Root, null, h(MessagePrimitive.Parts, { components }));

const Thread = memo(() =>
  h(
    ThreadPrimitive.Root,
    { style: { height: '100%', display: 'flex', flexDirection: 'column' } },
    h(
      ThreadPrimitive.Viewport,
      { autoScroll: true, style: { flex: 1, overflowY: 'auto' } },
      h(ThreadPrimitive.Messages, null, () => h(Message)),
    ),
    h(ComposerPrimitive.Root, null, h(ComposerPrimitive.Input, { 'aria-label': 'Message' })),
  ),
);

function Chat({ transport }) {
  const runtime = useAISDKRuntime(useChat({ transport, throttle: THROTTLE_MS }));
  return h(AssistantRuntimeProvider, { runtime }, h(Thread));
}

export function mount(box, { endpoint }) {
  createRoot(box).render(h(Chat, { transport: new DefaultChatTransport({ api: endpoint }) }));
}
