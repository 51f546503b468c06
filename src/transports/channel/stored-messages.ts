import type { Change, Moment } from '../../core/changes.js';
import type { ChatEvent } from '../../core/events.js';
import type { Message, Usage } from '../../core/model.js';
import { makeMessage, openState, reduce } from '../../core/reducer.js';
import { asText, type Fields } from '../fields.js';
import { sleep } from '../timers.js';
import { addUsage } from '../usage.js';
import { isContent, isReadable } from './frames.js';
import { Reply } from './reply.js';

/** How long reading may hold the page before it yields. */
const SLICE_MS = 8;
const EVENTS_PER_CLOCK_CHECK = 64;

const RUN_END: ChatEvent = { type: 'run-end' };

/** Stored timestamps are not reliable, so history has no times. */
const TIMELESS = { newId: () => '' } as Moment;

export const isUserEvent = ({ type }: Fields): boolean => type === 'user_input' || type === 'chat' || type === 'user';

/** A stored event as the frame that it once was. Frames pass through. */
function asFrame(event: Fields): Fields {
  // Each call is stored a second time, with `tool_name`.
  if (event.type === 'tool_call' && !('tool_name' in event)) return { ...event, type: 'tool_use' };
  return event.type === 'tool_result' ? { id: event.tool_use_id, ...event } : event;
}

/** One stored reply, built by the reducer that builds live ones. */
class StoredReply {
  #state = reduce(openState({}, TIMELESS), { type: 'run-start' }, TIMELESS);
  #usage?: Usage;
  readonly emit = (event: Change): void => {
    this.#state = reduce(this.#state, event, TIMELESS);
  };
  readonly reply = new Reply(this.emit);

  addUsage({ input_tokens, output_tokens }: Fields): void {
    this.#usage = addUsage(this.#usage, input_tokens, output_tokens);
  }

  /** Part ids count from the end, which stays put when an older page adds to the reply's start. */
  finish(id: string, ending: readonly Change[] = [{ type: 'cut-off' }]): Message {
    this.reply.endRound();
    ending.forEach(this.emit);
    const { parts, status } = this.#state.messages[0]!;
    const named = parts.map((part, index) => ({ ...part, id: `${id}.${parts.length - index}` }));
    return { id, role: 'assistant', status, parts: named, usage: this.#usage };
  }
}

/** How an event ends its run, if it does. */
function endingOf({ type, message }: Fields): readonly ChatEvent[] | undefined {
  if (type === 'stop' || type === 'turn_info') return [RUN_END];
  if (type === 'interrupt') return [{ type: 'run-end', outcome: 'stopped' }];
  if (type !== 'error') return undefined;
  return [{ type: 'part', part: { type: 'error', code: 'server', message: asText(message) } }, RUN_END];
}

/**
 * Reads stored events, in either shape, over several tasks. `idAt` names a message by the position where it ends, so a
 * reply keeps its id when an older page brings its start.
 */
export async function storedMessages(events: readonly Fields[], idAt: (index: number) => string): Promise<Message[]> {
  const messages: Message[] = [];
  let open: StoredReply | undefined;
  let flushed = false;
  const close = (index: number, ending?: readonly ChatEvent[]): void => {
    // With no event that ends it, a reply is whole if its final round was flushed, and otherwise cut off.
    if (flushed) ending ??= [RUN_END];
    if (open) messages.push(open.finish(`${idAt(index)}r`, ending));
    open = undefined;
  };

  let sliceEnd = performance.now() + SLICE_MS;
  for (const [index, event] of events.entries()) {
    const frame = asFrame(event);
    const ending = endingOf(frame);
    if (isUserEvent(frame)) {
      close(index);
      const text = asText(frame.content);
      if (text) messages.push(makeMessage(idAt(index), 'user', [{ type: 'text', text }]));
    } else if (ending) {
      if (frame.type === 'error') open ??= new StoredReply();
      close(index, ending);
    } else if (isContent(frame) && isReadable(frame)) {
      open ??= new StoredReply();
      open.reply.write(frame);
      flushed = false;
    } else if (frame.type === 'usage' || frame.type === 'flush' || frame.type === 'turn_start') {
      // A round that calls a tool is followed by another.
      flushed = frame.type === 'flush' && !open?.reply.roundHasTool;
      open?.reply.endRound();
      if (frame.type === 'usage') open?.addUsage(frame);
    }
    if (index % EVENTS_PER_CLOCK_CHECK === 0 && performance.now() > sliceEnd) {
      await sleep();
      sliceEnd = performance.now() + SLICE_MS;
    }
  }
  close(events.length);
  return messages;
}
