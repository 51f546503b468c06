import type { Moment, RunChange } from './changes.js';
import type { RunEvent } from './events.js';
import type { Message } from './model.js';
import { closeText, reduceReply } from './reduce-parts.js';
import { collectAnswer, detachRequests, reopenLastAnswer, trackRequests, updateApproval } from './reduce-requests.js';
import { endRun, startAttempt, startRun } from './reduce-attempt.js';
import { replayEvent, settleReplay, startReplay } from './reduce-replay.js';
import type { Run, RunRequest } from './run.js';
import { isOpen, lastStepOf, toolsOf } from './select.js';
import { append, hold, withRun, type ChatState, type RunningState } from './state.js';

export function reduceRun(state: ChatState, change: RunChange | RunEvent, moment: Moment): ChatState {
  if (change.type === 'ask') return startRun(append(state, change.message), moment);
  if (change.type === 'ask-again') return startAttempt(state, change.id, change.edited, moment);
  if (state.run) return reduceRunning(state as RunningState, change, moment);
  return change.type === 'run-start' ? startRun(state, moment) : state;
}

function reduceRunning(
  state: RunningState,
  change: Exclude<RunChange, { type: 'ask' | 'ask-again' }> | RunEvent,
  moment: Moment,
): ChatState {
  const { live, run } = state;
  const { now } = moment;
  switch (change.type) {
    case 'decide':
      return updateApproval(state, change.id, { status: 'sending', decision: change.decision, error: undefined }, now);
    case 'approval-update':
      return trackRequests(updateApproval(state, change.id, change.changes, now));
    case 'collect':
      return collectAnswer(state, change.id, change.decision, now);
    case 'continue':
      return withRun(state, { status: 'continuing', checkpoint: live }, { status: 'streaming' });
    case 'stop':
      return { ...state, queue: hold(state.queue) };
    case 'detach':
      return detach(state, now);
    case 'cut-off':
      return cutOff(state, now);
    case 'run-start':
      return attach(state);
    case 'replay':
      return startReplay(attach(state));
    case 'step':
      return withRun(state, { step: (run.step ?? 0) + 1 });
    case 'run-end':
      return finishStream(settleReplay(state, change.outcome), change.outcome, now);
    default: {
      const next = run.replay
        ? replayEvent(state, change, now)
        : { ...state, live: reduceReply(live, change, run.step, now) };
      const mayCloseRequest = change.type === 'tool-update' && run.requests.length > 0;
      return change.type === 'approval' || mayCloseRequest ? trackRequests(next) : next;
    }
  }
}

/** The run's requests, less those whose answers have gone to the server. */
function unsentRequests({ status, requests }: Run): readonly RunRequest[] {
  return status === 'continuing' ? requests.filter(({ answer }) => !answer) : requests;
}

/** A stream is being read. */
function attach(state: RunningState): RunningState {
  const { live, run } = state;
  // A transport with no `continue` starts the next stream itself, having sent each answer as it came.
  const isOwnStart = run.status === 'waiting';
  const requests = unsentRequests(isOwnStart ? { ...run, status: 'continuing' } : run);
  const checkpoint = isOwnStart ? live : run.checkpoint;
  return withRun(state, { status: 'streaming', requests, checkpoint }, { status: 'streaming' });
}

function detach(state: RunningState, now: number): RunningState {
  const { run } = state;
  const status = run.status === 'waiting' ? 'waiting' : 'detached';
  const detached = withRun(state, { status, requests: unsentRequests(run), isElsewhere: undefined, replay: undefined });
  return detachRequests({ ...detached, activity: undefined }, now);
}

function cutOff(state: RunningState, now: number): ChatState {
  const live = reduceReply(state.live, { type: 'part', part: { type: 'error', code: 'cutOff' } }, undefined, now);
  return endRun({ ...state, live }, undefined, now);
}

function finishStream(state: RunningState, outcome: 'stopped' | 'waiting' | undefined, now: number): ChatState {
  const { live, run } = state;
  if (outcome === 'waiting') {
    return withRun(state, { status: 'waiting' }, { status: 'waiting', parts: closeText(live.parts, now) });
  }
  if (run.status !== 'continuing') return endRun(state, outcome, now);
  if (outcome === 'stopped') return endRun(attach(state), outcome, now);
  // The server never took the answers, so the visitor can try again.
  const error = live.parts.findLast((part) => part.type === 'error');
  const waiting = withRun({ ...state, live: run.checkpoint! }, { status: 'waiting' }, { status: 'waiting' });
  return reopenLastAnswer(waiting, error?.message);
}

/** Makes an unfinished reply that came with no run of its own the live one. No page is reading it. */
export function adoptReply(state: ChatState, reply: Message, { now }: Moment): RunningState {
  const isWaiting = reply.status === 'waiting';
  const requests = toolsOf(reply.parts)
    .filter(isOpen)
    .flatMap(({ approval }): RunRequest | [] => {
      if (!approval) return [];
      const answer = approval.status === 'decided' ? approval.decision : undefined;
      return answer && !isWaiting ? [] : { type: 'approval', id: approval.id, answer };
    });
  // A rejected call is closed at once, so a reply that seems to wait for nothing was about to send that answer.
  const rejected = toolsOf(reply.parts).findLast(({ approval }) => approval?.decision?.type === 'reject')?.approval;
  if (isWaiting && !requests.length && rejected) {
    requests.push({ type: 'approval', id: rejected.id, answer: rejected.decision });
  }
  const run: Run = { status: isWaiting ? 'waiting' : 'detached', requests, step: lastStepOf(reply) };
  return detach({ ...state, live: reply, run }, now);
}
