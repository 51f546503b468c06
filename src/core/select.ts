import type { Message, Part, Timed, ToolPart } from './model.js';
import type { ChatState } from './state.js';
import { childrenOf, nodeOf } from './tree.js';

export const allMessages = ({ messages, live }: ChatState): readonly Message[] =>
  live ? [...messages, live] : messages;

/** Whether there is anything to draw. System messages are not drawn. */
export const hasMessages = ({ messages, live }: ChatState): boolean =>
  !!live || messages.some(({ role }) => role !== 'system');

export const latestReply = ({ messages, live }: ChatState): Message | undefined =>
  live ?? messages.findLast(({ role }) => role === 'assistant');

/** A message and its other versions, oldest first. */
export function versionsOf({ tree, messages }: ChatState, message: Message): readonly Message[] {
  // Most conversations have one branch, and then the tree need not be indexed.
  const node = tree.length > messages.length ? nodeOf(tree, message.id) : undefined;
  return node ? childrenOf(tree, node.parentId) : [message];
}

/** A message's words, as their Markdown source. */
export const textOf = (parts: readonly Part[]): string =>
  parts.flatMap((part) => (part.type === 'text' && part.text ? part.text : [])).join('\n\n');

export const lastStepOf = ({ parts }: Message): number | undefined =>
  parts.findLast(({ step }) => step !== undefined)?.step;

/** How long a part took, in milliseconds, if both of its times are known. */
export const durationOf = ({ startedAt, endedAt }: Timed): number | undefined =>
  startedAt === undefined || endedAt === undefined ? undefined : endedAt - startedAt;

/** Every call, those of sub-agents too. */
export const toolsOf = (parts: readonly Part[] = []): ToolPart[] =>
  parts.flatMap((part) => (part.type === 'tool' ? [part, ...toolsOf(part.parts)] : []));

/** The newest call with this approval, since a server may use an id again. */
export const toolAsking = (reply: Message | undefined, approvalId: string): ToolPart | undefined =>
  toolsOf(reply?.parts).findLast(({ approval }) => approval?.id === approvalId);

export const isOpen = ({ state }: ToolPart): boolean => state === 'preparing' || state === 'running';

/** The call cannot go on until a decision reaches the server. */
export const isAsking = ({ approval }: ToolPart): boolean =>
  approval?.status === 'open' || approval?.status === 'sending';

/** Whether answering this message again could run a tool a second time. */
export const mayRepeatTool = (message: Message): boolean =>
  toolsOf(message.parts).some(({ state }) => state === 'done' || state === 'failed' || state === 'unknown');

/** Where the server owns the history, only a last message that never reached it can be sent again. */
export const mayRetry = ({ live, messages, capabilities, connection = 'open' }: ChatState): boolean =>
  !live &&
  connection === 'open' &&
  (capabilities.rewrite || !!messages.at(-1)?.parts.some((part) => part.type === 'error' && part.code === 'network'));
