// How a run starts and ends, and what that does to the tree.
import type { Moment } from './changes.js';
import type { Message, ToolPart } from './model.js';
import { closeText, mapTools } from './reduce-parts.js';
import { abandonTool } from './reduce-tool.js';
import { append, hold, leaveBranch, type ChatState, type RunningState } from './state.js';
import { childrenOf, nodeOf, pathThrough, pathTo, type Tree } from './tree.js';

const hasContent = ({ parts }: Message): boolean =>
  parts.some((part) => (part.type === 'text' ? part.text.trim() : part.type !== 'error' && part.type !== 'notice'));

/** Versions are ordered by time, so a new one is later than the others whatever the clock says. */
const timeAfter = (versions: readonly Message[], now: number): number =>
  Math.max(now, (versions.at(-1)?.createdAt ?? 0) + 1);

export function startRun(state: ChatState, { now, newId }: Moment, previousHeadId?: string): RunningState {
  const live: Message = { id: newId(), role: 'assistant', parts: [], createdAt: now, status: 'streaming' };
  return { ...state, live, run: { status: 'streaming', requests: [], previousHeadId }, failedAttempt: undefined };
}

/** Starts a run for a message that is in the tree already, or for an edited version of it. */
export function startAttempt(state: ChatState, id: string, edited: Message | undefined, moment: Moment): ChatState {
  const tree = edited ? state.tree : withoutEmptyReplies(state.tree, id);
  const parentId = edited ? nodeOf(tree, id)?.parentId : id;
  const createdAt = timeAfter(childrenOf(tree, parentId), moment.now);
  const fork = { ...leaveBranch(state, pathTo(tree, parentId)), tree };
  const previousHeadId = state.messages.at(-1)?.id;
  const hasSomethingToReturnTo = previousHeadId !== id && nodeOf(tree, previousHeadId);
  return startRun(
    edited ? append(fork, { ...edited, createdAt }, parentId) : fork,
    { ...moment, now: createdAt },
    hasSomethingToReturnTo ? previousHeadId : undefined,
  );
}

/** A reply that is only an error is not worth keeping as a version. */
function withoutEmptyReplies(tree: Tree, questionId: string): Tree {
  const isEmptyReply = (message: Message): boolean =>
    message.role === 'assistant' && !hasContent(message) && !childrenOf(tree, message.id).length;
  return tree.filter(({ message, parentId }) => parentId !== questionId || !isEmptyReply(message));
}

export function endRun(state: RunningState, outcome: 'stopped' | undefined, now: number): ChatState {
  const reply = finishReply(state, outcome, now);
  const { previousHeadId } = state.run;
  const queue = reply.status === 'done' ? state.queue : hold(state.queue);
  const idle: ChatState = { ...state, live: undefined, run: undefined, activity: undefined, queue, lastReply: reply };
  const gaveNothing = previousHeadId && reply.status !== 'done' && !hasContent(reply);
  return gaveNothing ? returnTo(previousHeadId, idle, reply) : append(idle, reply);
}

/** After an attempt that gave nothing, shows again what was there before it. An edited message stays as a version. */
function returnTo(headId: string, state: ChatState, reply: Message): ChatState {
  const questionId = state.messages.at(-1)!.id;
  const isEdit = !childrenOf(state.tree, questionId).length;
  const { tree } = isEdit ? append(state, reply) : state;
  const error = reply.parts.findLast((part) => part.type === 'error');
  // Someone who stops their edited message wants to see it.
  if (isEdit && !error) return append(state, reply);
  return { ...state, tree, messages: pathThrough(tree, headId), failedAttempt: error && { questionId, error } };
}

function finishReply({ live, run }: RunningState, outcome: 'stopped' | undefined, now: number): Message {
  const status = outcome ?? (live.parts.some((part) => part.type === 'error') ? 'failed' : 'done');
  const unsentIds = new Set<unknown>(run.requests.filter(({ answer }) => answer).map(({ id }) => id));
  const close = (tool: ToolPart): ToolPart => {
    const neverStarted = run.status === 'waiting' || unsentIds.has(tool.approval?.id);
    return abandonTool(tool.parts ? { ...tool, parts: closeText(tool.parts, now) } : tool, status, neverStarted);
  };
  return { ...live, status, parts: mapTools(closeText(live.parts, now), close) };
}
