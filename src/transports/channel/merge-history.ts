/** How what the server has stored joins what the chat already shows. */
import type { Message } from '../../core/model.js';
import { textOf } from '../../core/select.js';
import { contentOf } from './chat-frame.js';

type Messages = readonly Message[];

const isUser = ({ role }: Message): boolean => role === 'user';
const has = (message: Message | undefined, code: string): boolean =>
  !!message?.parts.some((part) => 'code' in part && part.code === code);

const says = (stored: Message, shown: Message): boolean => textOf(stored.parts).trim() === contentOf(shown).trim();

/** Where the current session's messages start. Those before are from sessions that the server has lost. */
export const sessionStart = (messages: Messages): number =>
  messages.findLastIndex((message) => has(message, 'sessionLost')) + 1;

/** The connection broke during the last turn. */
export const endsCut = (shown: Messages): boolean =>
  shown.slice(Math.max(sessionStart(shown), shown.findLastIndex(isUser))).some(isCut);

/** Where a last message that may not have arrived is, or else the end. */
export const unheardStart = (shown: Messages): number => shown.length - (has(shown.at(-1), 'network') ? 2 : 0);

const isCut = (message: Message): boolean => has(message, 'cutOff') || has(message, 'network');

/** Whether the current session has a message that the server is known to have got. */
export const wasHeard = (shown: Messages): boolean =>
  shown.slice(sessionStart(shown)).some((message, at, own) => isUser(message) && !has(own[at + 1], 'network'));

/** Where the server has the user message at `at`, or -1. */
function findStored(shown: Messages, at: number, stored: Messages): number {
  const same = (message: Message): boolean => isUser(message) && says(message, shown[at]!);
  // In doubt, an earlier message with the same words proves nothing.
  if (has(shown[at + 1], 'network')) {
    const heard = shown.filter((other, index) => !has(shown[index + 1], 'network') && isUser(other));
    const repeats = heard.filter((other) => contentOf(other) === contentOf(shown[at]!)).length;
    if (stored.filter(same).length <= repeats) return -1;
  }
  return stored.findLastIndex(same);
}

/** The server's history takes the place of a saved copy, but for messages that never reached it. */
export function replaceCopy(shown: Messages, stored: Messages): Messages {
  const unheard = shown.flatMap((message, at) =>
    isUser(message) && has(shown[at + 1], 'network') && findStored(shown, at, stored) < 0
      ? shown.slice(at, at + 2)
      : [],
  );
  return [...stored, ...unheard];
}

/** Adds what happened while the socket was down. Whole replies stay: they have diffs and approvals, which are not stored. */
export function catchUp(shown: Messages, stored: Messages): Messages {
  const at = shown.findLastIndex(isUser);
  const storedAt = at < 0 ? -1 : findStored(shown, at, stored);
  if (storedAt < 0) return shown;
  const [before, after, missed] = [shown.slice(0, at + 1), shown.slice(at + 1), stored.slice(storedAt + 1)];
  if (!after.some(isCut)) return [...shown, ...missed.slice(after.filter(({ status }) => status).length)];
  if (missed[0] && !isCut(missed[0])) return [...before, ...missed];
  if (!has(after[0], 'network')) return shown;
  // It did arrive, so it must not be offered for sending again.
  const cutOff: Message = { ...after[0]!, parts: [{ type: 'error', code: 'cutOff', id: `${after[0]!.id}.0` }] };
  return [...before, missed[0] ?? cutOff, ...after.slice(1)];
}

/** `stored` without the turns of `sent`, messages that went out while it was being fetched. */
export function without(stored: Messages, sent: Messages): Messages {
  const first = sent.find(isUser);
  const last = stored.filter(isUser).slice(-sent.filter(isUser).length);
  const doubled = first && last.find((message) => says(message, first));
  return doubled ? stored.slice(0, stored.indexOf(doubled)) : stored;
}
