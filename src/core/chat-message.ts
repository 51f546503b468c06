import type { Message, NewPart, ToolPart } from './model.js';
import { changeTool } from './reduce-tool.js';
import { makeMessage } from './reducer.js';
import { newId } from './state.js';
import type { ExportedMessage } from './tree.js';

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

const callsOf = ({ tool_calls }: ChatMessage): ToolPart[] =>
  (tool_calls ?? []).map(({ id, function: { name, arguments: argsText } }) =>
    changeTool({ type: 'tool', callId: id, name, state: 'unfinished' } as ToolPart, { argsText }),
  );

/** A message that is being put together from one or more `ChatMessage`s. */
interface Gathered {
  readonly role: Message['role'];
  readonly parts: NewPart[];
  readonly unanswered: ToolPart[];
}

/** Reads `ChatMessage`s, our own messages, or a mix. The rounds of one reply become one message. */
export function importMessages(items: readonly (ChatMessage | ExportedMessage)[]): ExportedMessage[] {
  const read: (ExportedMessage | Gathered)[] = [];
  items.forEach((item, index) => {
    try {
      if ('parts' in item) read.push(checked(item));
      else gather(read, item);
    } catch (cause) {
      throw new TypeError(`Message ${index} cannot be loaded: ${(cause as Error).message}`, { cause });
    }
  });
  return read.map((item) => {
    if ('id' in item) return item;
    const message = makeMessage(newId(), item.role, item.parts);
    return message.role === 'assistant' ? { ...message, status: 'done' } : message;
  });
}

function checkRole({ role }: { role: string }): void {
  if (!ROLES.includes(role)) throw new Error(`its role is not one of ${ROLES.join(', ')}`);
}

function checked(message: ExportedMessage): ExportedMessage {
  checkRole(message);
  if (!message.id || !message.parts.every((part) => part.id && part.type)) throw new Error('an id or type is missing');
  message.otherVersions?.forEach((node) => checked(node.message));
  return message;
}

function gather(read: (Message | Gathered)[], item: ChatMessage): void {
  checkRole(item);
  const role = item.role === 'tool' ? 'assistant' : item.role;
  const last = read.at(-1);
  const continuesReply = role === 'assistant' && last && !('id' in last) && last.parts.at(-1)?.type === 'tool';
  if (!continuesReply) read.push({ role, parts: [], unanswered: [] });
  const { parts, unanswered } = read.at(-1) as Gathered;
  if (item.role === 'tool') return addResult(parts, unanswered, item);
  const calls = callsOf(item);
  if (item.reasoning_content) parts.push({ type: 'reasoning', text: item.reasoning_content });
  parts.push(...contentParts(item.content), ...calls);
  unanswered.push(...calls);
}

function addResult(parts: NewPart[], unanswered: ToolPart[], result: ChatMessage): void {
  const { tool_call_id: callId = '', name = '', content: output } = result;
  const at = unanswered.findIndex((call) => call.callId === callId);
  if (at < 0) parts.push({ type: 'tool', callId, name, argsText: '', state: 'done', output });
  else Object.assign(unanswered.splice(at, 1)[0]!, { state: 'done', output });
}
