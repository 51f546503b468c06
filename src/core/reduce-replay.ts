// A resumed stream starts again from its first event. The reply is rebuilt out of sight, so nothing shows twice and
// nothing that was shown goes away.
import type { ReplyEvent } from './events.js';
import type { Message, Part } from './model.js';
import { mapTools, reduceReply } from './reduce-parts.js';
import { changeApproval } from './reduce-tool.js';
import { isOpen, lastStepOf, toolsOf } from './select.js';
import { withRun, type RunningState } from './state.js';

/** A measure of how much of the stream these parts hold. */
function progressOf(parts: readonly Part[] = []): number {
  const ofPart = (part: Part): number => {
    if (part.type === 'text' || part.type === 'reasoning') return part.text.length;
    if (part.type !== 'tool') return 0;
    const milestones = [part.state !== 'preparing', part.approval, !isOpen(part) && part.state !== 'rejected'];
    return milestones.filter(Boolean).length + progressOf(part.parts);
  };
  return parts.reduce((sum, part) => sum + 1 + ofPart(part), 0);
}

/** Arguments that are still arriving are measured apart, since whole ones can be shorter than their stream was. */
const partialArgsLength = ({ parts }: Message): number =>
  toolsOf(parts).reduce((sum, { state, argsText }) => sum + (state === 'preparing' ? argsText.length : 0), 0);

function hasCaughtUp(replay: Message, live: Message): boolean {
  const lead = progressOf(replay.parts) - progressOf(live.parts);
  return lead === 0 ? partialArgsLength(replay) >= partialArgsLength(live) : lead > 0;
}

export function startReplay(state: RunningState): RunningState {
  const { live, run } = state;
  // This notice is about the request, so it came before the stream and no replay repeats it.
  const parts = live.parts.filter((part) => part.type === 'notice' && part.code === 'imagesDropped');
  const start = run.checkpoint ?? { ...live, parts, usage: undefined, wire: undefined };
  return withRun(state, { replay: { ...start, status: 'streaming' }, step: lastStepOf(start) });
}

export function replayEvent(state: RunningState, event: ReplyEvent, now: number): RunningState {
  const { live, run } = state;
  const rebuilt = reduceReply(run.replay!, event, run.step, now);
  const replay = event.type === 'approval' ? withDecisionsOf(live, rebuilt) : rebuilt;
  const next = withRun(state, { replay });
  return hasCaughtUp(replay, live) ? showReplay(next) : next;
}

/** The stream has ended. A replay that came to its proper end is the whole reply. One that broke off adds its error. */
export function settleReplay(state: RunningState, outcome: string | undefined): RunningState {
  const { live, run } = state;
  if (!run.replay) return state;
  const error = run.replay.parts.findLast((part) => part.type === 'error');
  if (!error && outcome !== 'stopped') return showReplay(state);
  const parts = error ? [...live.parts, { ...error, id: `${live.id}.error` }] : live.parts;
  return withRun(state, { replay: undefined }, { parts });
}

/** A replay comes all at once, so its parts take their times from those that the visitor watched. */
function showReplay(state: RunningState): RunningState {
  const replay = state.run.replay!;
  const shown = new Map(state.live.parts.map((part) => [part.id, part]));
  const parts = replay.parts.map((part) => {
    const earlier = shown.get(part.id);
    if (!('startedAt' in part) || earlier?.type !== part.type) return part;
    return { ...part, startedAt: earlier.startedAt, endedAt: part.endedAt && (earlier.endedAt ?? part.endedAt) };
  });
  return withRun({ ...state, live: { ...replay, parts } }, { replay: undefined });
}

/** What the visitor has decided is not asked again. */
function withDecisionsOf(shown: Message, replay: Message): Message {
  const answered = toolsOf(shown.parts).filter(({ approval }) => approval?.decision);
  const parts = mapTools(replay.parts, (tool) => {
    if (tool.approval?.status !== 'open') return tool;
    // By the card's id too, since a server may use an approval's id again.
    const earlier = answered.find(({ id, approval }) => id === tool.id && approval!.id === tool.approval!.id);
    if (!earlier) return tool;
    const decided = changeApproval(tool, earlier.approval!);
    return earlier.state === 'rejected' ? { ...decided, state: earlier.state } : decided;
  });
  return { ...replay, parts };
}
