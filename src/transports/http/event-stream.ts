import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { ChatError } from '../../core/chat-error.js';
import { EVENT_TOO_LARGE, MAX_EVENT } from '../limits.js';
import { readBatches } from './batches.js';

/** Yields the events of `body`, a batch at a time. */
export async function* readEvents(body: ReadableStream<Uint8Array>): AsyncGenerator<EventSourceMessage[]> {
  const events: EventSourceMessage[] = [];
  let tooLarge = false;
  const parser = createParser({
    maxBufferSize: MAX_EVENT,
    onEvent: (event) => (tooLarge ||= event.data.length > MAX_EVENT) || events.push(event),
    onError: ({ type }) => (tooLarge ||= type === 'max-buffer-size-exceeded'),
  });
  let afterReturn = false;
  for await (const text of readBatches(body)) {
    // The parser sits on a final CR in case LF follows, which would hold an approval back for good.
    const rest = afterReturn && text[0] === '\n' ? text.slice(1) : text;
    afterReturn = text.endsWith('\r');
    parser.feed(afterReturn ? `${rest}\n` : rest);
    yield events.splice(0);
    if (tooLarge) throw new ChatError('tooLarge', EVENT_TOO_LARGE);
  }
}
