import type { Message, NewPart, ToolPart } from './model.js';
import { changeTool } from './reduce-tool.js';
import { makeMessage } from './reducer.js';
import { newId } from './state.js';

/** A message as the `wf:` protocol and OpenAI's chat API write it. */
export interface ChatMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content?: string | ContentPart[] | null;
  reasoning_content?: string;
  tool_calls?: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
  name?: string;
}

export type ContentPart = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } };

const ROLES = ['system', 'user', 'assistant', 'tool'];

function contentParts(content: ChatMessage['content']): NewPart[] {
  if (typeof content === 'string') return content ? [{ type: 'text', text: content }] : [];
  return (content ?? []).map((part) =>
    part.type === 'text' ? part : { type: 'attachment', name: '', mediaType: 'image/*', url: part.image_url.url },
  );
}

function partsOf({ content, reasoning_content: text, tool_calls }: ChatMessage): NewPart[] {
  const calls = (tool_calls ?? []).map(({ id, function: { name, arguments: argsText } }) =>
    changeTool({ type: 'tool', callId: id, name, state: 'unfinished' } as ToolPart, { argsText }),
  );
  return [...(text ? [{ type: 'reasoning', text } as const] : []), ...contentParts(content), ...calls];
}

/** Reads `ChatMessage`s, our own messages, or a mix. The rounds of one reply become one message. */
export function importMessages(items: readonly (ChatMessage | Message)[]): Message[] {
  const messages: Message[] = [];
  const prefix = newId();
  let reply: NewPart[] = [];
  let replyTakesMore = false;
  items.forEach((item, index) => {
    try {
      if (!ROLES.includes(item.role)) throw new Error(`its role is not one of ${ROLES.join(', ')}`);
      if ('parts' in item) {
        if (!item.id || !item.parts.every((part) => part.id && part.type)) throw new Error('an id or type is missing');
        messages.push(item);
        replyTakesMore = false;
        return;
      }
      if (replyTakesMore && (item.role === 'tool' || item.role === 'assistant')) messages.pop();
      else reply = [];
      if (item.role === 'tool') addResult(reply, item);
      else reply.push(...partsOf(item));
      const role = item.role === 'tool' ? 'assistant' : item.role;
      const message = makeMessage(prefix + index, role, reply);
      messages.push(role === 'assistant' ? { ...message, status: 'done' } : message);
      replyTakesMore = reply.at(-1)?.type === 'tool';
    } catch (cause) {
      throw new TypeError(`Message ${index} cannot be loaded: ${(cause as Error).message}`, { cause });
    }
  });
  return messages;
}

function addResult(reply: NewPart[], { tool_call_id: callId = '', name = '', content: output }: ChatMessage): void {
  const at = reply.findIndex((part) => part.type === 'tool' && part.callId === callId && part.state !== 'done');
  const call = reply[at] ?? { type: 'tool', callId, name, argsText: '' };
  reply[at < 0 ? reply.length : at] = { ...call, state: 'done', output } as NewPart;
}
