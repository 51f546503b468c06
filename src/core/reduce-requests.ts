// A run's requests, and the approvals in its reply that show them.
import type { Approval, Decision, Message, ToolPart } from './model.js';
import { mapTools } from './reduce-parts.js';
import { changeApproval, changeTool } from './reduce-tool.js';
import type { RunRequest } from './run.js';
import { isAsking, isOpen, toolAsking, toolsOf } from './select.js';
import { withRun, type RunningState } from './state.js';

/** Changes the call that holds an approval, in the live reply and in a replay of it. */
function changeAskingTool(state: RunningState, id: string, change: (tool: ToolPart) => ToolPart): RunningState {
  const changeIn = (reply: Message): Message => {
    const asking = toolAsking(reply, id);
    return { ...reply, parts: mapTools(reply.parts, (tool) => (tool.id === asking?.id ? change(tool) : tool)) };
  };
  const { live, run } = state;
  return { ...state, live: changeIn(live), run: run.replay ? { ...run, replay: changeIn(run.replay) } : run };
}

export const updateApproval = (
  state: RunningState,
  id: string,
  changes: Partial<Approval>,
  now: number,
): RunningState => changeAskingTool(state, id, (tool) => changeApproval(tool, changes, now));

/** Adds a request for each new approval, and drops those that have closed with no answer left to send. */
export function trackRequests(state: RunningState): RunningState {
  const { requests } = state.run;
  const askingIds = new Set(toolsOf(state.live.parts).flatMap((tool) => (isAsking(tool) ? tool.approval!.id : [])));
  const kept = requests.filter(({ id, answer }) => answer || askingIds.has(id));
  const newIds = [...askingIds].filter((id) => !kept.some((request) => request.id === id));
  if (kept.length === requests.length && !newIds.length) return state;
  return withRun(state, { requests: [...kept, ...newIds.map((id): RunRequest => ({ type: 'approval', id }))] });
}

/** Keeps an answer for the next stream. Answered requests go last, in the order of their answers. */
export function collectAnswer(state: RunningState, id: string, answer: Decision, now: number): RunningState {
  const decided = changeAskingTool(state, id, (tool) => {
    const next = changeApproval(tool, { status: 'decided' });
    return answer.type === 'reject' ? changeTool(next, { state: 'rejected' }, now) : next;
  });
  const others = state.run.requests.filter((request) => request.id !== id);
  return withRun(decided, { requests: [...others, { type: 'approval', id, answer }] });
}

/** Asks the last question again, so that the visitor's next answer sends them all. */
export function reopenLastAnswer(state: RunningState, error?: string): RunningState {
  const last = state.run.requests.findLast(({ answer }) => answer);
  if (!last) return state;
  const reopened = changeAskingTool(state, last.id, (tool) => {
    const asked = changeTool(tool, { state: 'running', argsText: tool.approval!.argsText, endedAt: undefined });
    return changeApproval(asked, { status: 'open', decision: undefined, error });
  });
  const requests = state.run.requests.map((request) => (request === last ? { ...last, answer: undefined } : request));
  return withRun(reopened, { requests });
}

/** With no page to see a decision through, the visitor is asked again. Nothing is ever sent a second time unasked. */
export function detachRequests(state: RunningState, now: number): RunningState {
  const inFlight = toolsOf(state.live.parts).filter((tool) => isOpen(tool) && tool.approval?.status === 'sending');
  const reopened = inFlight.reduce(
    (next, { approval }) => updateApproval(next, approval!.id, { status: 'open', decision: undefined }, now),
    state,
  );
  const isAllAnswered = reopened.run.status === 'waiting' && reopened.run.requests.every(({ answer }) => answer);
  return isAllAnswered ? reopenLastAnswer(reopened) : reopened;
}
