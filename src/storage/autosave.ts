import type { ChatController } from '../core/controller.js';
import type { ConversationChanges, SavedConversation } from '../core/store.js';
import type { Shelf } from './shelf.js';
import { Tracker } from './tracker.js';
import { ended } from './unfinished.js';

/** How many messages open a conversation. The rest follow once those have had time to show, or a request needs them. */
export const FIRST_PAGE = 50;
const OLDER_MS = 400;

interface Surroundings {
  readonly chat: ChatController;
  readonly shelf: Shelf;
  write(id: string, changes: ConversationChanges): void;
  /** The conversation is known, and about to show. */
  onOpen(id: string): void;
  /** It could not be read, so none of it will be written. */
  onUnreadable(error: unknown): void;
}

export interface Opening {
  /** Open the latest conversation, rather than the one that the controller is on. */
  readonly findLatest?: boolean;
  /** Its newest page, if that has been read. */
  readonly saved?: SavedConversation;
  /** It is a copy of another tab's, and worth saving only if the visitor goes on with it. */
  readonly isCopy?: boolean;
}

/** One conversation's time on show: reads it, then saves each change, until the controller moves to another. */
export class Autosave {
  id: string;
  /** Another tab had it open first. */
  isShared = false;
  readonly #around: Surroundings;
  readonly #abort = new AbortController();
  readonly #whole: Promise<void>;
  #hurry!: () => void;
  readonly #hurried = new Promise<void>((resolve) => (this.#hurry = resolve));
  #isWhole = false;
  #tracker?: Tracker;
  #early: [id: string, changes: ConversationChanges][] = [];
  /** The draft that a copy came with, until the visitor changes it or sends something. */
  #copiedDraft?: string;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(around: Surroundings, opening: Opening) {
    this.#around = around;
    const state = around.chat.getSnapshot();
    this.id = state.id;
    if (opening.isCopy) this.#copiedDraft = state.draft.text;
    this.#whole = this.#read(opening).catch((error) => {
      if (!this.#isOn) return;
      this.stop();
      around.onUnreadable(error);
    });
  }

  get isSaving(): boolean {
    return !this.#abort.signal.aborted;
  }

  /** This tab was refused the server's session, which the other tab has, so the two go separate ways. */
  get hasDiverged(): boolean {
    const saved = this.#tracker?.fields.sessionId;
    const { id = saved } = this.#around.chat.getSnapshot().session;
    return this.isShared && !!saved && id !== saved;
  }

  /** Resolves once the controller has the whole history, or all that it will get. */
  whole(): Promise<void> {
    this.#hurry();
    return this.#whole;
  }

  save(isUrgent = false, state = this.#around.chat.getSnapshot()): void {
    const tracker = this.#tracker;
    if (!tracker || !this.#isOn || state.draft.text === this.#copiedDraft) return;
    this.#copiedDraft = undefined;
    const changes = tracker.changes(state, isUrgent);
    if (changes) this.#around.write(this.id, { ...changes, isLatest: true });
    clearTimeout(this.#timer);
    const wait = tracker.liveWait;
    if (wait !== undefined) this.#timer = setTimeout(() => this.save(), wait);
    if (this.#isWhole) tracker.showHeard();
  }

  /** The visitor has sent something, so even a copy is worth saving. */
  keep(): void {
    this.#copiedDraft = undefined;
  }

  /** Saves as things will stand once this tab has gone. */
  saveLast(): void {
    const state = this.#around.chat.getSnapshot();
    this.save(true, state.live?.status === 'streaming' ? { ...state, live: ended(state.live) } : state);
  }

  hear(id: string, changes: ConversationChanges): void {
    if (!this.isSaving) return;
    if (!this.#tracker) this.#early.push([id, changes]);
    else if (id === this.id) this.#tracker.hear(changes);
  }

  /** Stops, and forgets the saved draft and queue if they have moved on with the visitor, or are out of reach. */
  leave(): void {
    const { draftText, draftAttachments, queue } = this.#tracker?.fields ?? {};
    const now = this.#around.chat.getSnapshot();
    const hasMoved =
      (draftText && now.draft.text) ||
      (draftAttachments?.length && now.draft.attachments.length) ||
      (queue?.length && now.queue.length);
    const isStranded = this.#tracker?.isEmpty && (draftText || draftAttachments?.length || queue?.length);
    if ((hasMoved || isStranded) && this.isSaving)
      this.#around.write(this.id, { fields: { draftText: '', draftAttachments: [], queue: [] } });
    this.stop();
  }

  stop(): void {
    this.#abort.abort();
    this.#early = [];
    clearTimeout(this.#timer);
  }

  get #isOn(): boolean {
    return this.isSaving && this.#around.chat.getSnapshot().id === this.id;
  }

  async #read({ findLatest, saved, isCopy }: Opening): Promise<void> {
    const { chat, shelf, write, onOpen } = this.#around;
    const latest = findLatest ? await shelf.latest() : undefined;
    const id = latest ?? this.id;
    saved ??= await shelf.read(id, FIRST_PAGE);
    if (!this.#isOn) return;
    const tracker = (this.#tracker = new Tracker(chat, id, saved));
    this.id = id;
    for (const heard of this.#early.splice(0)) this.hear(...heard);
    onOpen(id);
    if (!latest && !isCopy) write(id, { isLatest: true });
    this.save();
    if (saved.messages.length >= FIRST_PAGE) {
      setTimeout(this.#hurry, OLDER_MS);
      await this.#hurried;
      const older = await shelf.readAll(id, saved.messages[0]!.position, this.#abort.signal);
      if (!this.#isOn) return;
      tracker.showOlder(older);
    }
    this.#isWhole = true;
    this.save();
  }
}
