import type { ChatController } from '../core/controller.js';
import { hasMessages } from '../core/select.js';
import type { ConversationStore } from '../core/store.js';
import { Lazy } from '../platform/lazy.js';
import type { SavedChats } from '../storage/index.js';

const storageCode = new Lazy(() => import('../storage/index.js'));

/** Whose conversation each controller holds. The host's own controller can go from one component to the next. */
const lastKeys = new WeakMap<ChatController, string | undefined>();

export interface SavingOptions {
  /** Saves conversations under this key: put your user's id in it. Without it nothing is saved. */
  readonly storageKey?: string;
  /** Where conversations are saved. Default: the browser's IndexedDB. */
  readonly store?: ConversationStore;
}

export interface SavingCallbacks {
  /** Saving has started or stopped. */
  onSaved?(saved: SavedChats | undefined): void;
  onStorageError?(error: unknown): void;
}

/** Starts and stops saving as a component's key changes. The code that saves loads only once there is a key. */
export class Saving {
  saved?: SavedChats;
  #key?: string;
  #store?: ConversationStore;
  #running?: AbortController;
  /** The conversation that was empty when saving was asked for, until saving starts. */
  #blankId?: string;

  constructor(
    private readonly chat: ChatController,
    private readonly callbacks: SavingCallbacks,
  ) {}

  /** Empties the chat if the key is another user's. A first key keeps what was written with none. */
  update({ storageKey, store }: SavingOptions): void {
    const key = storageKey || undefined;
    const lastKey = this.#key ?? (key && lastKeys.get(this.chat));
    const isNewUser = !!lastKey && key !== lastKey;
    if (key || isNewUser) lastKeys.set(this.chat, key);
    if (key !== this.#key || !store !== !this.#store) this.stop();
    this.#key = key;
    this.#store = store;
    if (store && this.saved) this.saved.store = store;
    if (isNewUser) this.chat.open({});
  }

  start(): void {
    const key = this.#key;
    if (!key || this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const state = this.chat.getSnapshot();
    if (!hasMessages(state) && !state.session.id) this.#blankId = state.id;
    // From now, so that no request goes out before the saved history is in.
    this.chat.dispatch({ type: 'saving', isSaved: true });
    storageCode.load().then((code) => {
      if (!signal.aborted) this.#open(code.SavedChats, key);
    });
    // While the code is overdue the chat goes on without it, and is saved once it arrives.
    storageCode.settled().then(() => {
      if (signal.aborted || storageCode.module) return;
      this.chat.dispatch({ type: 'saving', isSaved: false });
      this.callbacks.onStorageError?.(storageCode.error);
    });
  }

  stop(): void {
    if (!this.#running) return;
    this.#running.abort();
    this.#running = undefined;
    this.saved?.close();
    this.chat.dispatch({ type: 'saving', isSaved: false });
    this.#setSaved(undefined);
  }

  #open(Saved: typeof SavedChats, key: string): void {
    const { id, isNamed } = this.chat.getSnapshot();
    const continuesLatest = id === this.#blankId && !isNamed;
    this.#blankId = undefined;
    const onError = (error: unknown): void => this.callbacks.onStorageError?.(error);
    this.#setSaved(new Saved(this.chat, { key, store: this.#store, continuesLatest, onError }));
  }

  #setSaved(saved: SavedChats | undefined): void {
    this.saved = saved;
    this.callbacks.onSaved?.(saved);
  }
}
