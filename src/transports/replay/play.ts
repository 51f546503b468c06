import { ChatError } from '../../core/chat-error.js';
import { sleep } from '../timers.js';
import type { RecordedEvent, RecordedRun } from './run-file.js';

/** Timers are too coarse for less, so short gaps add up until they are worth one. */
const SHORTEST_WAIT_MS = 4;

/** Throws if there is no run left, or if this one's request failed. */
export function runToPlay(run: RecordedRun | undefined): RecordedRun {
  if (!run) throw new ChatError('refused', 'The recording has no more runs. Start a new chat to play it again.');
  const { ending = 'cutOff' } = run;
  if (ending !== 'cutOff' && ending !== 'stopped') throw new ChatError(ending, 'This request failed in the recording.');
  return run;
}

export const jsonOf = ({ data, exact }: RecordedEvent): string => exact ?? JSON.stringify(data);

/** Yields the events at their recorded pace times `speed`. Time that the reader takes is not made up for. */
export async function* paced(events: readonly RecordedEvent[], speed: number): AsyncGenerator<RecordedEvent> {
  let last = 0;
  for (const event of events) {
    const wait = ((event.at ?? 0) - last) / speed;
    if (wait >= SHORTEST_WAIT_MS) {
      await sleep(wait);
      last = event.at!;
    }
    yield event;
  }
}
