import type { Change } from '../core/changes.js';
import type { ChatController } from '../core/controller.js';
import { allMessages, hasMessages } from '../core/select.js';
import { newId, type ChatState, type Conversation } from '../core/state.js';
import type { ConversationChanges, ConversationStore, ConversationSummary, SavedConversation } from '../core/store.js';
import { pathTo, type ExportedMessage } from '../core/tree.js';
import { browserStore } from './browser-store.js';
import { Conversations, takesUnsentAlong, type Note } from './conversations.js';
import { exportBranch } from './export-branch.js';
import { FIRST_PAGE } from './first-page.js';
import { FORMAT_VERSION } from './format.js';
import type { TabNote } from './notes.js';
import { OpenConversation, type Opening } from './open-conversation.js';
import { ended } from './row-index.js';
import { adoptOrphans, decodeRows, headOf } from './rows.js';
import { noteSaved, savedEarlier } from './saved-earlier.js';
import { StoreClient } from './store-client.js';

export interface SavedChatsOptions {
  /** Put your user's id in it. */
  readonly key: string;
  /** Default: IndexedDB. */
  readonly store?: ConversationStore;
  /** Saving has failed for the first time. */
  onError?(error: unknown): void;
  /**
   * Whether the conversation on show continues the latest saved one. Default: if it is empty, and has no id of the
   * host's.
   */
  readonly continuesLatest?: boolean;
}

/** Saves a controller's conversations under one key, in step with other tabs, until `close()`. */
export class SavedChats extends Conversations {
  readonly #store: StoreClient;
  readonly #listeners = new AbortController();
  /** The conversations that this tab has written to. */
  readonly #writtenIds = new Set<string>();
  readonly #onError?: (error: unknown) => void;
  #open: OpenConversation;
  /** The page that `read` got, and what other tabs have said since it began, for the opening that follows. */
  #lastRead?: { readonly id: string; readonly notes: TabNote[]; page?: SavedConversation };
  #isWriteFailing = false;
  #hasReported = false;

  constructor(chat: ChatController, { key, store = browserStore, onError, continuesLatest }: SavedChatsOptions) {
    super(chat, `wf-chat ${FORMAT_VERSION} ${key}`);
    this.start();
    this.#onError = onError;
    this.#store = new StoreClient(store, key, (failure) => {
      this.#isWriteFailing = !!failure;
      if (failure) this.#report(failure.error);
      this.changed();
    });
    chat.dispatch({ type: 'saving', isSaved: true });
    const state = chat.getSnapshot();
    const isBlank = !hasMessages(state) && !state.session.id && !state.isNamed;
    this.#open = this.#begin(state, { is: (continuesLatest ?? isBlank) ? 'latest' : 'saved' });

    const { signal } = this.#listeners;
    signal.addEventListener(
      'abort',
      chat.observe((...heard) => this.#observe(...heard)),
    );
    // Node has neither.
    globalThis.document?.addEventListener('visibilitychange', () => this.#open.flush(false), { signal });
    globalThis.addEventListener?.('pagehide', () => this.flush(), { signal });
  }

  override get isFailing(): boolean {
    return this.#isWriteFailing || !this.#open.isSaving;
  }

  /** Another object for the same store, such as a framework makes on each render. */
  set store(store: ConversationStore) {
    this.#store.store = store;
  }

  /** Resolves once the controller has the whole history, or all that it will get. */
  async loaded(): Promise<void> {
    while (this.chat.getSnapshot().isLoading) {
      await new Promise<void>((resolve) => {
        const stop = this.chat.observe(() => {
          stop();
          resolve();
        });
      });
    }
  }

  list(): Promise<ConversationSummary[]> {
    return this.#store.list();
  }

  /** The ids of the conversations whose messages hold these words. */
  async search(query: string, signal: AbortSignal): Promise<readonly string[]> {
    return this.#store.store.search?.(this.#store.key, query, signal) ?? [];
  }

  /** A conversation with all its versions, as `load()` takes it. The one on show need not have been saved. */
  async messagesOf(id: string): Promise<ExportedMessage[]> {
    await this.loaded();
    const state = this.chat.getSnapshot();
    if (id === state.id) {
      const live = state.live ? [{ message: state.live, parentId: state.messages.at(-1)?.id }] : [];
      return exportBranch([...state.tree, ...live], allMessages(state), ended);
    }
    const rows = adoptOrphans(decodeRows(await this.#store.readAll(id)));
    return exportBranch(rows, pathTo(rows, headOf(rows)?.message.id), ended);
  }

  rename(id: string, title: string): void {
    if (id === this.#open.id) this.#open.noteTitle(title);
    this.#write(id, { fields: { title } });
  }

  /**
   * Deletes every conversation that holds some of a server's session: its own, or one that went on without it.
   * @internal
   */
  async deleteSession(session: string): Promise<void> {
    const holdsSession = async (id: string): Promise<boolean> =>
      (await this.#store.read(id, 1)).fields.sessionId === session ||
      (await this.#store.readAll(id)).some(({ message }) =>
        message.parts.some((part) => part.type === 'notice' && part.wire === session),
      );
    this.#open.flush(false);
    for (const { id } of await this.list()) {
      // One that cannot be read is left as it is, and must not shield the others.
      if (await holdsSession(id).catch(() => false)) await this.delete(id);
    }
  }

  /** Starts writing all that is unsaved, at once. A page that is closing does this by itself. */
  flush(): void {
    this.#open.flush(true);
    this.#store.flush();
  }

  /** Saves what is on show, and lets go of the controller. */
  override close(): void {
    if (this.isClosed) return;
    const { isInStep } = this.#open;
    this.#open.flush(true);
    this.#open.stop();
    this.#listeners.abort();
    this.#store.close();
    super.close();
    // No more will be heard of another tab's run.
    if (this.chat.getSnapshot().run?.isElsewhere) this.chat.dispatch({ type: 'cut-off' });
    if (isInStep) noteSaved(this.chat, this.#store);
    this.chat.dispatch({ type: 'saving', isSaved: false });
  }

  protected idOf({ id }: ChatState): string {
    return id;
  }

  protected async read(id: string): Promise<Conversation> {
    this.#lastRead = { id, notes: [] };
    const read = this.#lastRead;
    read.page = await this.#store.read(id, FIRST_PAGE);
    return { id };
  }

  protected remove(id: string): Promise<void> {
    return this.#store.delete(id);
  }

  protected override leaveDeleted(id: string): void {
    if (id === this.#open.id) this.#open.stop();
    super.leaveDeleted(id);
  }

  protected override hear(note: Note): void {
    this.#open.hear(note as TabNote);
    if (note.id === this.#lastRead?.id) this.#lastRead.notes.push(note as TabNote);
    super.hear(note);
    // A write of ours may have landed after the other tab's deletion, and brought part of it back.
    if (note.says === 'deleted' && this.#writtenIds.delete(note.id)) {
      this.remove(note.id).then(() => this.say({ says: 'changed', id: note.id }), console.warn);
    }
  }

  #observe(change: Change, before: ChatState, state: ChatState): void {
    if (change.type === 'open') {
      this.#open.leave(before, takesUnsentAlong(change.conversation, before));
      this.#switchTo(state, change.conversation.id);
    } else if (change.type === 'session' && this.#open.hasDiverged(state)) {
      this.#goOnInCopy();
    } else {
      this.#open.observe(change, before, state);
    }
  }

  #switchTo(state: ChatState, givenId: string | undefined): void {
    const read = this.#lastRead?.id === givenId ? this.#lastRead : undefined;
    this.#lastRead = undefined;
    this.#open = this.#begin(state, givenId ? { is: 'saved', firstPage: read?.page } : { is: 'new' });
    read?.notes.forEach((note) => this.#open.hear(note));
    this.#store.write(state.id, { isLatest: true });
    this.changed();
  }

  #goOnInCopy(): void {
    const { chat } = this;
    this.#open.stop();
    chat.dispatch({ type: 'identify', id: newId() });
    if (chat.getSnapshot().run?.isElsewhere) chat.dispatch({ type: 'detach' });
    chat.dispatch({ type: 'loading', isLoading: false });
    this.#open = this.#begin(chat.getSnapshot(), { is: 'copy' });
    this.changed();
  }

  #begin(state: ChatState, opening: Opening): OpenConversation {
    const surroundings = {
      chat: this.chat,
      store: this.#store,
      write: (id: string, changes: ConversationChanges) => this.#write(id, changes),
      say: (note: TabNote) => this.say(note),
      savedEarlier: () => savedEarlier(this.chat, this.#store),
      onUnreadable: (error: unknown) => {
        this.#report(error);
        this.changed();
      },
    };
    return new OpenConversation(surroundings, state, opening);
  }

  #write(id: string, changes: ConversationChanges): void {
    this.#store.write(id, changes);
    this.#writtenIds.add(id);
    const { put, remove, fields: { title, draftText } = {} } = changes;
    // Each tab has its own draft, so the others hear only that the saved one has been emptied.
    const fields = { title, draftText: draftText ? undefined : draftText };
    const isNews = put?.length || remove?.length || title || draftText === '';
    if (isNews) this.say({ says: 'wrote', id, changes: { put, remove, fields } });
  }

  #report(error: unknown): void {
    if (this.isClosed || this.#hasReported) return;
    this.#hasReported = true;
    console.warn('wf-chat is not saving:', error);
    this.#onError?.(error);
  }
}
