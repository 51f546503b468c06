import type { Message } from '../core/model.js';
import { closeText } from '../core/reduce-parts.js';
import { openState, reduce } from '../core/reducer.js';
import { isOpen } from '../core/select.js';
import { newId } from '../core/state.js';

const isUnfinished = ({ status }: Message): boolean => status === 'streaming' || status === 'waiting';

/** A reply that nobody can carry on: cut off if it was streaming, and stopped if it was waiting for a decision. */
export function ended(message: Message): Message {
  if (!isUnfinished(message)) return message;
  const moment = { now: Date.now(), newId };
  return reduce(openState({ messages: [message] }, moment), { type: 'run-end', outcome: 'stopped' }, moment)
    .messages[0]!;
}

/** A reply that another tab may still be writing: what it has so far, with nothing to wait for or decide here. */
export function soFar(message: Message): Message {
  if (!isUnfinished(message)) return message;
  const parts = closeText(message.parts, Date.now()).filter((part) => part.type !== 'tool' || !isOpen(part));
  return { ...message, status: undefined, parts };
}
