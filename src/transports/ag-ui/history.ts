import type { AttachmentPart, Message, ToolPart } from '../../core/model.js';
import { isOpen } from '../../core/select.js';
import { asText } from '../fields.js';
import { isWholeCall, resultText } from '../http/chat-history.js';
import { imagesOf, userText } from '../user-text.js';
import { partWire, replyWire } from './wire.js';

interface AgUiMessage {
  id: string;
  role: string;
  content?: unknown;
  toolCalls?: { id: string; [field: string]: unknown }[];
  [field: string]: unknown;
}

/** The conversation as AG-UI messages. Only a call that this run resumes lacks its result. */
export function toAgUiMessages(messages: readonly Message[]): AgUiMessage[] {
  const used = new Set<string>();
  /** The server's id, unless it gave that to another message too. */
  const claim = (id: string | undefined, ours: string): string => (id && !used.has(id) ? (used.add(id), id) : ours);
  return messages.flatMap((message) => {
    const { id, role } = message;
    if (role === 'assistant') return replyMessages(message, claim);
    const text = userText(message);
    const media = role === 'user' ? imagesOf(message).map(mediaPart) : [];
    return { id, role, content: media.length ? [...(text ? [{ type: 'text', text }] : []), ...media] : text };
  });
}

function mediaPart({ url, mediaType }: AttachmentPart & { url: string }): object {
  const [head, mimeType] = /^data:([^;,]+)[^,]*;base64,/.exec(url) ?? [];
  const source = head ? { type: 'data', value: url.slice(head.length), mimeType } : { type: 'url', value: url };
  return { type: /^(image|audio|video)/.exec(mediaType)?.[0] ?? 'document', source };
}

function replyMessages(reply: Message, claim: (id: string | undefined, ours: string) => string): AgUiMessage[] {
  const messages: AgUiMessage[] = [];
  const sealed = (id = ''): string | undefined => asText(replyWire(reply).sealed?.[id]);
  /** The assistant message that takes more text or calls, and the id that it came under. */
  let holder: AgUiMessage | undefined;
  let holderId: string | undefined;

  for (const part of reply.parts) {
    const { id, notCall, resultId } = partWire(part);
    const isCall = isWholeCall(part) && !notCall;
    if (part.type === 'reasoning') {
      messages.push({ id: claim(id, part.id), role: 'reasoning', content: part.text, encryptedValue: sealed(id) });
    }
    if (!isCall && !(part.type === 'text' && part.text.trim())) continue;

    const fits = isCall
      ? (!id || id === holderId) && !holder?.toolCalls?.some((call) => call.id === part.callId)
      : id && id === holderId;
    if (!holder || !fits) {
      messages.push((holder = { id: claim(id, part.id), role: 'assistant', encryptedValue: sealed((holderId = id)) }));
    }
    if (part.type === 'text') holder.content = `${holder.content ?? ''}${part.text}`;
    if (!isCall) continue;
    const { callId, name, argsText } = part;
    const call = { id: callId, type: 'function', function: { name, arguments: argsText } };
    // Results follow their call's message directly, even if reasoning came between.
    const resultAt = messages.findLastIndex((message) => message === holder || message.role === 'tool') + 1;
    (holder.toolCalls ??= []).push({ ...call, encryptedValue: sealed(callId) });
    if (!isOpen(part)) messages.splice(resultAt, 0, resultMessage(part, claim(resultId, `${part.id}.result`)));
  }
  return holder ? messages : [];
}

const resultMessage = (tool: ToolPart, id: string): AgUiMessage => ({
  id,
  role: 'tool',
  toolCallId: tool.callId,
  content: partWire(tool).content ?? resultText(tool),
  error: tool.error,
});
