import type { ChatController } from '../core/controller.js';
import type { Message } from '../core/model.js';
import { allMessages } from '../core/select.js';
import { newId } from '../core/state.js';
import type { ConversationChanges, ConversationStore, ConversationSummary } from '../core/store.js';
import { Autosave, FIRST_PAGE, type Opening } from './autosave.js';
import { browserStore } from './browser-store.js';
import { FORMAT_VERSION } from './format.js';
import { Shelf } from './shelf.js';
import { ended } from './unfinished.js';

/** What tabs on one key tell each other. `opened` asks who else is on a conversation, and `here` answers. */
type Note = { readonly id: string } & (
  { readonly says: 'wrote'; readonly changes: ConversationChanges } | { readonly says: 'deleted' | 'opened' | 'here' }
);

export interface SavedChatsOptions {
  readonly key: string;
  /** Default: IndexedDB. */
  readonly store?: ConversationStore;
  /** The id of the empty conversation that the latest saved one may replace, if the controller is still on it. */
  readonly blankId?: string;
  /** Saving has failed for the first time. */
  onFailure(error: unknown): void;
}

/** Saves a controller's conversations under one key, in step with other tabs. Fires `change` when the list may have. */
export class SavedChats extends EventTarget {
  readonly #chat: ChatController;
  readonly #shelf: Shelf;
  readonly #tabs: BroadcastChannel;
  readonly #stops: (() => void)[];
  #onFailure?: (error: unknown) => void;
  #autosave: Autosave;
  #isWriteFailing = false;
  #isClosed = false;
  #wanted?: string;

  constructor(chat: ChatController, { key, store = browserStore, blankId, onFailure }: SavedChatsOptions) {
    super();
    this.#chat = chat;
    this.#onFailure = onFailure;
    this.#shelf = new Shelf(store, key, (failure) => {
      this.#isWriteFailing = !!failure;
      this.#changed(failure);
    });
    this.#tabs = new BroadcastChannel(`wf-chat ${FORMAT_VERSION} ${key}`);
    this.#tabs.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#autosave = this.#begin({ findLatest: chat.getSnapshot().id === blankId });
    // Subscribers hear late, and by then a reply that New chat stopped has gone from the controller.
    this.#stops = [
      chat.subscribe(() => this.#follow()),
      chat.listen((...[name]) => {
        if (name === 'send' || name === 'done') this.#follow();
        if (name === 'send') this.#autosave.keep();
      }),
    ];
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  get isFailing(): boolean {
    return this.#isWriteFailing || !this.#autosave.isSaving;
  }

  /** Another object for the same store, such as a framework makes on each render. */
  set store(store: ConversationStore) {
    this.#shelf.store = store;
  }

  /** Resolves once the controller has the whole history, or all that it will get. */
  async whole(): Promise<void> {
    this.#follow();
    await this.#autosave.whole();
  }

  /** Newest first. */
  list(): Promise<ConversationSummary[]> {
    return this.#shelf.list();
  }

  async search(query: string, signal: AbortSignal): Promise<readonly string[]> {
    return this.#shelf.store.search?.(this.#shelf.key, query, signal) ?? [];
  }

  /** The one on show comes from the controller, so it can be exported even when it cannot be saved. */
  async messagesOf(id: string): Promise<Message[]> {
    await this.whole();
    const state = this.#chat.getSnapshot();
    const messages =
      id === state.id ? allMessages(state) : (await this.#shelf.readAll(id)).map(({ message }) => message);
    return messages.map(ended);
  }

  /** Switches to a conversation. Rejects, changing nothing, if it cannot be read. */
  async open(id: string): Promise<void> {
    this.#wanted = id;
    const from = this.#chat.getSnapshot().id;
    if (id === from) return;
    const saved = await this.#shelf.read(id, FIRST_PAGE);
    const { id: current, messages, draft } = this.#chat.getSnapshot();
    if (this.#isClosed || id !== this.#wanted || current !== from) return;
    this.#follow(true);
    // An empty conversation is not listed, so there would be no way back to its draft.
    this.#chat.open({ id, draft: messages.length ? undefined : draft });
    this.#move({ saved });
  }

  rename(id: string, title: string): void {
    this.#autosave.hear(id, { fields: { title } });
    this.#write(id, { fields: { title } });
  }

  async delete(id: string): Promise<void> {
    this.#drop(id);
    await this.#shelf.delete(id);
    this.#say({ says: 'deleted', id });
    this.#changed();
  }

  /** Deletes every conversation that holds some of a server's session: its own, or one that went on without it. */
  async deleteSession(session: string): Promise<void> {
    const holdsSession = async (id: string): Promise<boolean> =>
      (await this.#shelf.read(id, 1)).fields.sessionId === session ||
      (await this.#shelf.readAll(id)).some(({ message }) =>
        message.parts.some((part) => part.type === 'notice' && part.wire === session),
      );
    this.#follow(true);
    for (const { id } of await this.list()) {
      // One that cannot be read is left as it is, and must not shield the others.
      if (await holdsSession(id).catch(() => false)) await this.delete(id);
    }
  }

  /** Writes everything at once, because the page may not get another chance. */
  flush(isLeaving: boolean): void {
    this.#follow(true);
    if (!isLeaving) return;
    this.#autosave.saveLast();
    this.#shelf.flush();
  }

  /** Saves what is on show, and lets go of the controller. */
  close(): void {
    this.#follow();
    this.#autosave.saveLast();
    this.#autosave.stop();
    this.#isClosed = true;
    this.#shelf.close();
    this.#tabs.close();
    for (const stop of this.#stops) stop();
  }

  #follow(isUrgent = false): void {
    if (this.#isClosed) return;
    if (this.#chat.getSnapshot().id !== this.#autosave.id) this.#move({});
    else if (this.#autosave.hasDiverged) {
      this.#autosave.stop();
      this.#chat.restore({ id: newId() });
      this.#move({ isCopy: true });
    } else this.#autosave.save(isUrgent);
  }

  #move(opening: Opening): void {
    this.#autosave.leave();
    this.#autosave = this.#begin(opening);
    this.#changed();
  }

  #begin(opening: Opening): Autosave {
    return new Autosave(
      {
        chat: this.#chat,
        shelf: this.#shelf,
        write: (id, changes) => this.#write(id, changes),
        onOpen: (id) => this.#say({ says: 'opened', id }),
        onUnreadable: (error) => this.#changed({ error }),
      },
      opening,
    );
  }

  #drop(id: string): void {
    if (id !== this.#chat.getSnapshot().id) return;
    this.#autosave.stop();
    this.#chat.clear();
    this.#follow();
  }

  #write(id: string, changes: ConversationChanges): void {
    this.#shelf.write(id, changes);
    // Each tab keeps its own draft and queue.
    const { put, remove, fields: { title } = {} } = changes;
    if (put?.length || remove?.length || title)
      this.#say({ says: 'wrote', id, changes: { put, remove, fields: { title } } });
  }

  #say(note: Note): void {
    if (!this.#isClosed) this.#tabs.postMessage(JSON.stringify(note));
  }

  #hear(note: Note): void {
    const { says, id } = note;
    if (says === 'wrote') this.#autosave.hear(id, note.changes);
    if (says === 'deleted') this.#drop(id);
    if (says === 'opened' && id === this.#autosave.id) this.#say({ says: 'here', id });
    if (says === 'here' && id === this.#autosave.id) this.#autosave.isShared = true;
    this.#follow();
    this.#changed();
  }

  #changed(failure?: { error: unknown }): void {
    if (this.#isClosed) return;
    if (failure) {
      this.#onFailure?.(failure.error);
      this.#onFailure = undefined;
    }
    this.dispatchEvent(new Event('change'));
  }
}
