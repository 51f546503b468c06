import type { Part } from '../../core/model.js';
import { toolsOf } from '../../core/select.js';

/** A back end's mistake, and what to do about it. */
export interface Finding {
  readonly problem: string;
  readonly fix: string;
}

/** What each protocol calls a call, a result and the end of a run. */
const WORDS: Readonly<Record<string, readonly [call: string, result: string, end: string]>> = {
  wf: ['wf:tool_call', 'wf:tool_result', 'wf:done'],
  'ag-ui': ['TOOL_CALL_START', 'TOOL_CALL_RESULT', 'RUN_FINISHED or RUN_ERROR'],
  'ai-sdk': ['tool-input-available', 'tool-output-available', 'a finish chunk, then [DONE]'],
  openai: ['a tool_calls delta', 'a delta with the role "tool"', 'a finish_reason, then [DONE]'],
};

/** A silence this long parts one burst of events from the next. */
const PAUSE_MS = 250;

/** The mistakes in one run, from its events' times and the parts that it made. */
export function diagnose(events: readonly { at: number }[], parts: readonly Part[], protocol = ''): Finding[] {
  const [call, result, end] = WORDS[protocol] ?? ['the call', 'its result', 'the end event'];
  const findings: Finding[] = [];
  const found = (problem: string, fix: string): unknown => findings.push({ problem, fix });

  for (const { name, callId, state, approval, args, argsText } of toolsOf(parts)) {
    if (!name) {
      found(`A result with no call: "${callId}".`, `Send ${call} first, with the tool's name and the same id.`);
    } else if (state === 'unfinished') {
      found(`A call with no result: ${name}, "${callId}".`, `Run the tool on the server and send ${result}.`);
    } else if (args === undefined && argsText && state === 'done' && protocol !== 'channel') {
      found(`The arguments of ${name} are not JSON.`, 'Their pieces must add up to one JSON value.');
    }
    if (approval?.error && !events.length) found('A decision did not arrive.', approval.error);
  }
  for (const part of parts) {
    if (part.type === 'notice' && part.code === 'skipped') {
      found('An event could not be read, and was skipped.', "Each data line must be JSON with its event's fields.");
    }
    if (part.type !== 'error') continue;
    if (part.code === 'cutOff') {
      found(
        'The stream closed with no end event.',
        `End every run with ${end}, failed runs too. If the server does, look for a crash or a proxy's timeout.`,
      );
    } else if (part.code === 'setup') found('The page and the server do not fit together.', part.message ?? '');
    else if (!events.length) found('The request failed.', part.message ?? part.code);
  }
  if (isBuffered(events)) {
    found(
      'The events came in bulk after a silence, so something buffers the stream.',
      'Flush after each event, turn compression off for text/event-stream, and send X-Accel-Buffering: no and Cache-Control: no-transform.',
    );
  }
  return findings;
}

/** Whether the events came all at once after a wait, or in several dense bursts. */
function isBuffered(events: readonly { at: number }[]): boolean {
  const bursts: { from: number; to: number; count: number }[] = [];
  for (const { at } of events) {
    const burst = bursts.at(-1);
    if (burst && at - burst.to < PAUSE_MS) Object.assign(burst, { to: at, count: burst.count + 1 });
    else bursts.push({ from: at, to: at, count: 1 });
  }
  // No model writes a token a millisecond.
  const dense = bursts.filter(({ from, to, count }) => count >= 8 && to - from < 20 + count);
  if (bursts.length === 1) return dense.length === 1 && dense[0]!.from >= 2 * PAUSE_MS;
  return dense.length >= 3 && dense.length >= bursts.length - 1;
}
