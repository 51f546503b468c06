import type { ChatMessage } from '../../core/chat-message.js';
import type { Message, Part, ToolPart } from '../../core/model.js';
import { textOf } from '../../core/select.js';
import { imagesOf, userText } from '../user-text.js';
import { isWholeCall, stepsOf } from './steps.js';

export interface HistoryOptions {
  /** Sends tool calls and their results back too. Some thinking models refuse them without each round's reasoning. */
  readonly toolHistory?: boolean;
  /** Leaves out `reasoning_content`, which thinking models need and some providers refuse. */
  readonly omitReasoning?: boolean;
}

/** The conversation as `ChatMessage`s, with no empty reply and no call that lacks its result. */
export const toChatMessages = (messages: readonly Message[], options: HistoryOptions): ChatMessage[] =>
  messages.flatMap((message): ChatMessage[] => {
    if (message.role === 'assistant') return replyMessages(message.parts, options);
    const text = userText(message);
    const images = imagesOf(message).map(({ url }) => ({ type: 'image_url', image_url: { url } }) as const);
    const words = text ? [{ type: 'text', text } as const] : [];
    return [{ role: message.role, content: images.length ? [...words, ...images] : text }];
  });

/** The result of a call, as the model is told it. */
export function resultText({ state, output, outputText, error, approval }: ToolPart): string {
  if (state === 'done') return outputText ?? (typeof output === 'string' ? output : JSON.stringify(output ?? null));
  if (state === 'failed') return `Error: ${error ?? 'the tool failed'}`;
  if (state === 'rejected') return `The user rejected this call. ${approval?.decision?.note ?? ''}`.trim();
  return state === 'expired' || state === 'skipped' ? 'This call did not run.' : 'No result came for this call.';
}

function replyMessages(parts: readonly Part[], { toolHistory, omitReasoning }: HistoryOptions): ChatMessage[] {
  const sendsReasoning = !omitReasoning && parts.some(({ type }) => type === 'reasoning');
  const rounds = toolHistory ? stepsOf(parts) : [parts];
  return rounds.flatMap((round): ChatMessage[] => {
    const content = textOf(round);
    const calls = toolHistory ? round.filter(isWholeCall) : [];
    if (!content.trim() && !calls.length) return [];
    const reply: ChatMessage = { role: 'assistant', content };
    if (sendsReasoning) {
      reply.reasoning_content = round.flatMap((part) => (part.type === 'reasoning' ? part.text : [])).join('\n\n');
    }
    if (calls.length) {
      reply.tool_calls = calls.map(({ callId: id, name, argsText }) => ({
        id,
        type: 'function',
        function: { name, arguments: argsText },
      }));
    }
    const results = calls.map((call): ChatMessage => ({
      role: 'tool',
      tool_call_id: call.callId,
      name: call.name,
      content: resultText(call),
    }));
    return [reply, ...results];
  });
}
