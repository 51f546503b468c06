import { isOpen } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { listOf, type Fields } from '../fields.js';
import { findCall } from '../http/live-calls.js';
import { partWire } from './wire.js';

/** Calls `read` with an event for each piece of this reply that a `MESSAGES_SNAPSHOT` has and the stream did not. */
export function readSnapshot(link: Link, snapshot: unknown, read: (event: Fields) => void): void {
  const messages = listOf(snapshot);
  const reply = messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1);
  for (const { id, role, content, toolCalls, toolCallId, error, subagentRunId } of reply) {
    const call = findCall(link, toolCallId);
    if (role === 'tool' && call && isOpen(call)) {
      read({ type: 'TOOL_CALL_RESULT', toolCallId, messageId: id, content, error });
    }
    if (role !== 'assistant' || subagentRunId) continue;
    // Some servers store a message under another id than they streamed it with.
    const parts = link.getSnapshot().live?.parts ?? [];
    const isShown = parts.some((part) => part.type === 'text' && (partWire(part).id === id || part.text === content));
    if (content && !isShown) read({ type: 'TEXT_MESSAGE_CHUNK', messageId: id, delta: content });
    for (const { id: toolCallId, function: fn } of listOf(toolCalls)) {
      const { name: toolCallName, arguments: delta }: Fields = Object(fn);
      if (findCall(link, toolCallId)) continue;
      read({ type: 'TOOL_CALL_CHUNK', toolCallId, toolCallName, parentMessageId: id, delta });
    }
  }
}
