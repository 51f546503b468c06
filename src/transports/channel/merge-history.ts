/** How what the server has stored joins what the chat already shows. */
import type { Message } from '../../core/model.js';
import { textOf } from '../../core/select.js';
import { contentOf } from './chat-frame.js';

type Messages = readonly Message[];

/** A user message and the reply that follows it. */
const TURN_LENGTH = 2;

const isUser = ({ role }: Message): boolean => role === 'user';

const hasCode = (message: Message | undefined, code: string): boolean =>
  !!message?.parts.some((part) => 'code' in part && part.code === code);

const isCutOff = (message: Message): boolean => hasCode(message, 'cutOff') || hasCode(message, 'network');

/** The message at `index` got a network error for a reply, so it may never have reached the server. */
const isUnconfirmed = (messages: Messages, index: number): boolean => hasCode(messages[index + 1], 'network');

const deliveredMessages = (messages: Messages): Messages =>
  messages.filter((message, index) => isUser(message) && !isUnconfirmed(messages, index));

const hasSameText = (stored: Message, shown: Message): boolean =>
  textOf(stored.parts).trim() === contentOf(shown).trim();

/** Where the current session's messages start. Those before are from sessions that the server has lost. */
export const sessionStart = (messages: Messages): number =>
  messages.findLastIndex((message) => hasCode(message, 'sessionLost')) + 1;

/** Whether the connection broke during the last turn. */
export function endsCutOff(shown: Messages): boolean {
  const lastTurnStart = Math.max(sessionStart(shown), shown.findLastIndex(isUser));
  return shown.slice(lastTurnStart).some(isCutOff);
}

/** The index of the last turn if its message is unconfirmed, and otherwise the length. */
export function unconfirmedStart(shown: Messages): number {
  const lastTurnStart = shown.length - TURN_LENGTH;
  return isUnconfirmed(shown, lastTurnStart) ? lastTurnStart : shown.length;
}

/** Whether the current session has a message that the server is known to have got. */
export const hasDeliveredMessage = (shown: Messages): boolean =>
  deliveredMessages(shown.slice(sessionStart(shown))).length > 0;

/** The index in `stored` of the user message at `shown[index]`, or -1. */
function findStored(shown: Messages, index: number, stored: Messages): number {
  const message = shown[index]!;
  const matches = (other: Message): boolean => isUser(other) && hasSameText(other, message);
  if (isUnconfirmed(shown, index)) {
    // A match may be an earlier message with the same words, so the server must have more than were delivered.
    const deliveredCopies = deliveredMessages(shown).filter((other) => contentOf(other) === contentOf(message));
    if (stored.filter(matches).length <= deliveredCopies.length) return -1;
  }
  return stored.findLastIndex(matches);
}

/** Replaces a saved copy with the server's history, and keeps the messages that never reached the server. */
export function replaceCopy(shown: Messages, stored: Messages): Messages {
  const undelivered = shown.flatMap((message, index) => {
    const isUndelivered = isUser(message) && isUnconfirmed(shown, index) && findStored(shown, index, stored) < 0;
    return isUndelivered ? shown.slice(index, index + TURN_LENGTH) : [];
  });
  return [...stored, ...undelivered];
}

/**
 * Adds what happened while the socket was down. Whole replies stay as they are, because they have diffs and approvals,
 * which the server does not store.
 */
export const mergeMissed = (shown: Messages, stored: Messages): Messages =>
  completeEarlierReplies(mergeLastTurn(shown, stored), stored);

/** Completes the replies that were still cut off when the visitor wrote again. */
function completeEarlierReplies(shown: Messages, stored: Messages): Messages {
  const lastUser = shown.findLastIndex(isUser);
  return shown.map((message, index) => {
    const question = shown[index - 1];
    if (index > lastUser || question?.role !== 'user' || !hasCode(message, 'cutOff')) return message;
    // The same words may have been sent again since, so they are counted from the end.
    const repeats = deliveredMessages(shown.slice(index)).filter((later) => contentOf(later) === contentOf(question));
    const storedQuestion = stored
      .filter((other) => isUser(other) && hasSameText(other, question))
      .at(-1 - repeats.length);
    const storedReply = storedQuestion && stored[stored.indexOf(storedQuestion) + 1];
    return storedReply && !isUser(storedReply) && !isCutOff(storedReply) ? storedReply : message;
  });
}

function mergeLastTurn(shown: Messages, stored: Messages): Messages {
  const lastUser = shown.findLastIndex(isUser);
  if (lastUser < 0) return shown;
  const storedIndex = findStored(shown, lastUser, stored);
  if (storedIndex < 0) return shown;

  const earlier = shown.slice(0, lastUser + 1);
  const shownAfter = shown.slice(lastUser + 1);
  const storedAfter = stored.slice(storedIndex + 1);
  if (!shownAfter.some(isCutOff)) {
    // A notice that stands alone has no status, and no stored counterpart.
    const replyCount = shownAfter.filter(({ status }) => status).length;
    return [...shown, ...storedAfter.slice(replyCount)];
  }
  const [storedReply] = storedAfter;
  if (storedReply && !isCutOff(storedReply)) return [...earlier, ...storedAfter];
  if (!isUnconfirmed(shown, lastUser)) return shown;
  // The message did arrive, so it must not be offered for sending again.
  return [...earlier, storedReply ?? asCutOff(shownAfter[0]!), ...shownAfter.slice(1)];
}

const asCutOff = (reply: Message): Message => ({
  ...reply,
  parts: [{ type: 'error', code: 'cutOff', id: `${reply.id}.0` }],
});

/** `stored` without the turns of `sent`, messages that went out while it was being fetched. */
export function withoutSent(stored: Messages, sent: Messages): Messages {
  const sentByUser = sent.filter(isUser);
  const [firstSent] = sentByUser;
  if (!firstSent) return stored;
  const candidates = stored.filter(isUser).slice(-sentByUser.length);
  const duplicate = candidates.find((message) => hasSameText(message, firstSent));
  return duplicate ? stored.slice(0, stored.indexOf(duplicate)) : stored;
}
