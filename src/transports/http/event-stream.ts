import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { ChatError } from '../../core/chat-error.js';
import { EVENT_TOO_LARGE, MAX_EVENT } from '../limits.js';

/** Yields the events of each chunk of `body`. A broken connection ends it, as a closed one does. */
export async function* readEvents(body: ReadableStream<Uint8Array>): AsyncGenerator<EventSourceMessage[]> {
  const events: EventSourceMessage[] = [];
  let tooLarge = false;
  const parser = createParser({
    maxBufferSize: MAX_EVENT,
    onEvent: (event) => (tooLarge ||= event.data.length > MAX_EVENT) || events.push(event),
    onError: ({ type }) => (tooLarge ||= type === 'max-buffer-size-exceeded'),
  });
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let afterReturn = false;
  for (let chunk; (chunk = await reader.read().catch(() => undefined))?.value;) {
    const text = decoder.decode(chunk!.value, { stream: true });
    // The parser sits on a final CR in case LF follows, which would hold an approval back for good.
    const rest = afterReturn && text[0] === '\n' ? text.slice(1) : text;
    afterReturn = text.endsWith('\r');
    parser.feed(afterReturn ? `${rest}\n` : rest);
    yield events.splice(0);
    if (tooLarge) throw new ChatError('tooLarge', EVENT_TOO_LARGE);
  }
}
