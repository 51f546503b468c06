import type { Message, ToolPart } from '../../core/model.js';
import { isOpen } from '../../core/select.js';
import { asText } from '../fields.js';
import { resultText } from '../http/chat-history.js';
import { isWholeCall, stepsOf } from '../http/steps.js';
import { imagesOf, parseDataUrl, userText, type ImagePart } from '../user-text.js';
import { partWire, replyWire } from './wire.js';

interface AgUiMessage {
  id: string;
  role: string;
  content?: unknown;
  toolCalls?: { id: string; [field: string]: unknown }[];
  [field: string]: unknown;
}

/** Picks a message's id: the server's, unless it gave that to another message too, and then ours. */
type UniqueId = (serverId: string | undefined, ourId: string) => string;

/** The conversation as AG-UI messages. Only a call that this run resumes lacks its result. */
export function toAgUiMessages(messages: readonly Message[]): AgUiMessage[] {
  const used = new Set<string>();
  const uniqueId: UniqueId = (serverId, ourId) => {
    if (!serverId || used.has(serverId)) return ourId;
    used.add(serverId);
    return serverId;
  };
  return messages.flatMap((message) => {
    const { id, role } = message;
    if (role === 'assistant') return replyMessages(message, uniqueId);
    const text = userText(message);
    const media = role === 'user' ? imagesOf(message).map(mediaPart) : [];
    const words = text ? [{ type: 'text', text }] : [];
    return { id, role, content: media.length ? [...words, ...media] : text };
  });
}

function mediaPart({ url, mediaType }: ImagePart): object {
  const data = parseDataUrl(url);
  const source = data ? { type: 'data', value: data.base64, mimeType: data.mediaType } : { type: 'url', value: url };
  const type = ['image', 'audio', 'video'].find((kind) => mediaType.startsWith(kind)) ?? 'document';
  return { type, source };
}

function replyMessages(reply: Message, uniqueId: UniqueId): AgUiMessage[] {
  const messages: AgUiMessage[] = [];
  const sealed = (id = ''): string | undefined => asText(replyWire(reply).sealed?.[id]);
  /** The assistant message that takes more text or calls, and the id that it came under. */
  let current: AgUiMessage | undefined;
  let currentId: string | undefined;
  const stepStarts = new Set(stepsOf(reply.parts.filter((part) => !partWire(part).notCall)).map((step) => step[0]));
  let isNewStep = false;

  for (const part of reply.parts) {
    if (stepStarts.has(part)) isNewStep = true;
    const { id, notCall, resultId } = partWire(part);
    const isCall = isWholeCall(part) && !notCall;
    if (part.type === 'reasoning') {
      messages.push({ id: uniqueId(id, part.id), role: 'reasoning', content: part.text, encryptedValue: sealed(id) });
    }
    const isText = part.type === 'text' && part.text.trim() !== '';
    if (!isCall && !isText) continue;

    // A call that names no message joins its step's, but one message cannot hold a call id twice.
    const isSameMessage = id ? id === currentId : isCall && !isNewStep;
    isNewStep = false;
    const isRepeatedCall = isCall && current?.toolCalls?.some((call) => call.id === part.callId);
    if (!current || !isSameMessage || isRepeatedCall) {
      current = { id: uniqueId(id, part.id), role: 'assistant', encryptedValue: sealed(id) };
      currentId = id;
      messages.push(current);
    }
    if (part.type === 'text') current.content = `${current.content ?? ''}${part.text}`;
    if (!isCall) continue;
    const { callId, name, argsText } = part;
    const call = { id: callId, type: 'function', function: { name, arguments: argsText } };
    // Results follow their call's message directly, even if reasoning came between.
    const resultAt = messages.findLastIndex((message) => message === current || message.role === 'tool') + 1;
    current.toolCalls ??= [];
    current.toolCalls.push({ ...call, encryptedValue: sealed(callId) });
    if (!isOpen(part)) messages.splice(resultAt, 0, resultMessage(part, uniqueId(resultId, `${part.id}.result`)));
  }
  return current ? messages : [];
}

const resultMessage = (tool: ToolPart, id: string): AgUiMessage => ({
  id,
  role: 'tool',
  toolCallId: tool.callId,
  content: partWire(tool).content ?? resultText(tool),
  error: tool.error,
});
