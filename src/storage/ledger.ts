import type { Message } from '../core/model.js';
import type { ConversationChanges, SavedMessage } from '../core/store.js';
import { FORMAT_VERSION } from './format.js';

/** A position is a time, a random number that tells tabs apart, and an index: one save's messages stay together. */
const TIME_DIGITS = 14;

const digits = (value: number, count: number): string => `${value}`.padStart(count, '0');

/** Where each message on show is saved, so that only what differs is written. Messages are compared by identity. */
export class Ledger {
  #entries: SavedMessage[] = [];

  get messages(): Message[] {
    return this.#entries.map(({ message }) => message);
  }

  prepend(older: readonly SavedMessage[]): void {
    this.#entries = older.concat(this.#entries);
  }

  /** Takes note that the conversation from index `from` on is now `messages`, and returns what to write. */
  record(messages: readonly Message[], from = 0): Required<Pick<ConversationChanges, 'put' | 'remove'>> {
    const entries = this.#entries;
    const put: SavedMessage[] = [];
    let kept = 0;
    for (const message of messages) {
      const entry = entries[from + kept];
      if (entry?.message.id !== message.id) break;
      if (entry.message !== message) put.push((entries[from + kept] = { ...entry, message }));
      kept++;
    }
    // After everything known, even if the clock has been set back.
    const time = Math.max(Date.now(), Number(entries.at(-1)?.position.slice(0, TIME_DIGITS) ?? 0) + 1);
    const stem = digits(time, TIME_DIGITS) + digits(crypto.getRandomValues(new Uint32Array(1))[0]!, 10);
    const remove = entries.splice(from + kept).map(({ position }) => position);
    messages.slice(kept).forEach((message, index) => {
      const entry = { version: FORMAT_VERSION, position: stem + digits(index, 7), message };
      entries.push(entry);
      put.push(entry);
    });
    return { put, remove };
  }

  /** Takes in what another tab wrote. */
  merge({ put = [], remove = [] }: ConversationChanges): void {
    const replaced = new Set([...remove, ...put.map(({ position }) => position)]);
    const ids = new Set(put.map(({ message }) => message.id));
    this.#entries = this.#entries
      .filter(({ position, message }) => !replaced.has(position) && !ids.has(message.id))
      .concat(put)
      .sort((a, b) => (a.position < b.position ? -1 : 1));
  }
}
