import { hasMessages } from '../core/select.js';
import type { ChatState } from '../core/state.js';
import type { ConversationFields } from '../core/store.js';
import { titleOf, toTitle } from './title.js';

const NOTHING_UNSENT: ConversationFields = { draftText: '', draftAttachments: [], queue: [] };

const isSame = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) && Array.isArray(b) ? a.length === b.length && a.every((item, index) => item === b[index]) : a === b;

export const hasUnsent = ({ draft, queue }: ChatState): boolean =>
  !!(draft.text.trim() || draft.attachments.length || queue.length);

/** What is saved beside one conversation's messages, as the store has it, so that only what differs is written. */
export class SavedFields {
  #fields: ConversationFields;
  /** Until it has a message, a conversation's title only stands in for one. */
  #isTitleFinal: boolean;

  constructor(saved: ConversationFields = {}, hasRows = false) {
    // A database says `null` for what it does not have.
    const known = Object.entries(saved).filter(([, value]) => value !== null);
    this.#fields = { ...NOTHING_UNSENT, ...Object.fromEntries(known) };
    this.#isTitleFinal = hasRows && !!saved.title;
  }

  get saved(): ConversationFields {
    return this.#fields;
  }

  noteTitle(title: string): void {
    this.#fields = { ...this.#fields, title };
    this.#isTitleFinal = true;
  }

  /** Another tab may have written over the draft and the queue, so the next record holds again what is in them. */
  forgetUnsent(): void {
    this.#fields = { ...this.#fields, ...NOTHING_UNSENT };
  }

  /** Records that the store is to match `state`, and returns what to write. */
  record(state: ChatState, hasNewRows: boolean): ConversationFields {
    const { messages, draft, queue, session } = state;
    const title = hasNewRows && !this.#isTitleFinal ? titleOf(messages) : undefined;
    if (title) this.#isTitleFinal = true;
    const updatedAt = hasNewRows && hasMessages(state) ? Date.now() : undefined;
    const unsent = { draftText: draft.text, draftAttachments: draft.attachments, queue };
    return this.#changed({ title, updatedAt, sessionId: session.id, ...unsent });
  }

  /** Puts a conversation that is only a draft in the list, so that there is a way back to it. */
  recordListing({ draft, queue }: ChatState): ConversationFields {
    const words = draft.text.trim() || draft.attachments[0]?.name || queue[0]?.text;
    return this.#changed({ title: this.#isTitleFinal ? undefined : toTitle(words ?? ''), updatedAt: Date.now() });
  }

  #changed(fields: ConversationFields): ConversationFields {
    const differs = ([name, value]: [string, unknown]): boolean =>
      value !== undefined && !isSame(value, this.#fields[name as keyof ConversationFields]);
    const changed = Object.fromEntries(Object.entries(fields).filter(differs));
    this.#fields = { ...this.#fields, ...changed };
    return changed;
  }
}
