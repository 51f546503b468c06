import type { ChatController } from '../core/controller.js';
import type { Message } from '../core/model.js';
import { openState } from '../core/reducer.js';
import { allMessages } from '../core/select.js';
import { newId, type ChatState } from '../core/state.js';
import type { ConversationChanges, ConversationFields, SavedConversation, SavedMessage } from '../core/store.js';
import { combine, without } from './changes.js';
import { Ledger } from './ledger.js';
import { titleOf } from './title.js';
import { ended, soFar } from './unfinished.js';

/** A growing reply is written whole, so a longer one is written less often, and a token's share stays the same. */
const LIVE_MS = 250;
const CHARACTERS_PER_MS = 40;

const mapMessages = (saved: readonly SavedMessage[], change: (message: Message) => Message): SavedMessage[] =>
  saved.map((entry) => ({ ...entry, message: change(entry.message) }));

/** Keeps one conversation on show in step with its saved copy: what to show of the one, and to write of the other. */
export class Tracker {
  readonly #chat: ChatController;
  readonly #ledger = new Ledger();
  /** As they were last read or written. */
  fields: ConversationFields;
  #messages?: readonly Message[];
  #live?: Message;
  #liveDueAt = 0;
  /** What other tabs wrote, until it can be shown. */
  #heard?: ConversationChanges;

  /** Shows `saved`. Whatever the visitor has already sent or typed comes after it. */
  constructor(chat: ChatController, id: string, saved: SavedConversation) {
    this.#chat = chat;
    const own = chat.getSnapshot();
    const { draftText = '', draftAttachments = [], queue = [], sessionId, title } = withoutNulls(saved.fields);
    const ids = new Set(saved.messages.map(({ message }) => message.id));
    const added = own.messages.slice(own.messages.findLastIndex(({ id }) => ids.has(id)) + 1);
    const last = saved.messages.at(-1)?.message;
    const canResume = last?.status === 'waiting' && !own.live && !added.length;
    const resumed = openState({ messages: canResume ? [last] : [], queue }, { now: Date.now(), newId });
    this.#ledger.prepend(
      mapMessages(saved.messages, (message) => (message === last && resumed.live) || ended(message)),
    );
    this.fields = { title, draftText, draftAttachments, queue: resumed.queue, sessionId };

    const live = own.live ?? resumed.live;
    const files = new Set(own.draft.attachments.map((file) => JSON.stringify(file)));
    chat.restore({
      id,
      messages: this.#ledger.messages.filter(({ id }) => id !== live?.id).concat(added),
      live,
      draft: {
        text: [...new Set([draftText, own.draft.text])].filter(Boolean).join('\n'),
        attachments: draftAttachments.filter((file) => !files.has(JSON.stringify(file))).concat(own.draft.attachments),
      },
      queue: resumed.queue.filter(({ id }) => !own.queue.some((item) => item.id === id)).concat(own.queue),
      session: { id: sessionId, ...own.session },
    });
  }

  /** With no messages it is not listed, so there is no way back to it. */
  get isEmpty(): boolean {
    return !this.#ledger.messages.length;
  }

  /** How long the reply under way can wait to be written, if it has changed. */
  get liveWait(): number | undefined {
    return this.#chat.getSnapshot().live === this.#live ? undefined : Math.max(0, this.#liveDueAt - performance.now());
  }

  showOlder(saved: readonly SavedMessage[]): void {
    const older = mapMessages(saved, ended);
    this.#ledger.prepend(older);
    this.#chat.restore({ messages: older.map(({ message }) => message).concat(this.#chat.getSnapshot().messages) });
  }

  /** What has changed since the last call. A reply's growth counts only when it is due, unless `isUrgent`. */
  changes(state: ChatState, isUrgent: boolean): ConversationChanges | undefined {
    const { messages, live } = state;
    const hasMoved = live?.id !== this.#live?.id || live?.status !== this.#live?.status;
    let written: ConversationChanges = {};
    if (messages !== this.#messages || hasMoved) written = this.#ledger.record(allMessages(state));
    else if (live && live !== this.#live && (isUrgent || !this.liveWait))
      written = this.#ledger.record([live], messages.length);
    if (written.put) {
      this.#messages = messages;
      this.#live = live;
      this.#liveDueAt = performance.now() + Math.max(LIVE_MS, JSON.stringify(live ?? '').length / CHARACTERS_PER_MS);
    }
    if (this.#heard) this.#heard = without(this.#heard, written);
    const hasWritten = !!(written.put?.length || written.remove?.length);
    const fields = this.#changedFields(state, hasWritten);
    return hasWritten || Object.keys(fields).length ? { ...written, fields } : undefined;
  }

  hear(changes: ConversationChanges): void {
    const { title = this.fields.title } = changes.fields ?? {};
    this.fields = { ...this.fields, title };
    if (changes.put?.length || changes.remove?.length) this.#heard = combine(this.#heard, changes);
  }

  /** Shows what other tabs wrote. A reply of this tab's own must end first, unless the other tab has taken it up. */
  showHeard(): void {
    const { live } = this.#chat.getSnapshot();
    const { put } = this.#heard ?? {};
    if (!put || (live && !(live.status === 'waiting' && put.some(({ message }) => message.id === live.id)))) return;
    this.#ledger.merge({ ...this.#heard, put: mapMessages(put, soFar) });
    this.#heard = undefined;
    this.#chat.restore({ messages: this.#ledger.messages, live: undefined });
  }

  #changedFields({ messages, draft, queue, session }: ChatState, hasWritten: boolean): ConversationFields {
    const before = this.fields;
    const now: ConversationFields = {
      title: before.title || (hasWritten ? titleOf(messages) : undefined),
      updatedAt:
        hasWritten && (before.title || messages.some(({ role }) => role !== 'system')) ? Date.now() : undefined,
      draftText: draft.text,
      draftAttachments: draft.attachments,
      queue,
      sessionId: session.id,
    };
    const changed = Object.entries(now).filter(
      ([name, value]) => value !== undefined && !isSame(value, before[name as keyof ConversationFields]),
    );
    const fields = Object.fromEntries(changed);
    this.fields = { ...before, ...fields };
    return fields;
  }
}

const isSame = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) && Array.isArray(b) ? a.length === b.length && a.every((item, index) => item === b[index]) : a === b;

/** A database says `null` for what it does not have. */
const withoutNulls = (fields: ConversationFields): ConversationFields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
