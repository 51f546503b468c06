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
    onEvent(event) {
      if (event.data.length > MAX_EVENT) tooLarge = true;
      if (!tooLarge) events.push(event);
    },
    onError({ type }) {
      if (type === 'max-buffer-size-exceeded') tooLarge = true;
    },
  });
  let endedWithCr = false;
  for await (const text of readBatches(body)) {
    // After a final CR the parser waits to see whether LF follows, which would hold an approval back for good. So the
    // LF is added here, and dropped if it does come.
    const rest = endedWithCr && text[0] === '\n' ? text.slice(1) : text;
    endedWithCr = text.endsWith('\r');
    parser.feed(endedWithCr ? `${rest}\n` : rest);
    yield events.splice(0);
    if (tooLarge) throw new ChatError('tooLarge', EVENT_TOO_LARGE);
  }
}
