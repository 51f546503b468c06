import type { Message } from '../../core/model.js';
import { isOpen, toolsOf } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { hasFinishedReply } from '../http/server-id.js';

/** Whether a resumed stream is one that the chat has read to its end, or undefined if this chunk does not tell. */
export function isRepeat(link: Link, chunk: Fields): boolean | undefined {
  const answeredReply = link.getSnapshot().run?.checkpoint;
  return answeredReply ? isAskingStream(answeredReply, chunk) : hasFinishedReply(link, chunk.messageId);
}

/**
 * If a page left while it was sending the answers, the server's latest stream may still be the one that asked. That has
 * the same id as the one that would follow them, so only their content tells them apart.
 */
function isAskingStream({ parts }: Message, { type, toolCallId, approvalId, delta }: Fields): boolean | undefined {
  const name = asText(type) ?? '';
  const call = toolsOf(parts).findLast(({ callId }) => callId === toolCallId);
  if (name === 'tool-approval-request') return call?.approval?.id === approvalId;
  const isNewCall = toolCallId !== undefined && !call;
  const isNewOutcome = name.startsWith('tool-output') && !!call?.approval && isOpen(call);
  const isNewText = typeof delta === 'string' && !parts.some((part) => 'text' in part && part.text?.includes(delta));
  const isEnd = name === 'finish' || name === 'error' || name === 'abort';
  return isNewCall || isNewOutcome || isNewText || isEnd ? false : undefined;
}
