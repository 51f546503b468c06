import type { ChatController } from '../../core/controller.js';
import { Lazy } from '../../platform/lazy.js';
import type { SavingHost } from './saved-context.js';

const storageBundle = new Lazy(() => import('../loading/storage.js'));

/** Starts and stops saving as a provider's key changes. The code that saves loads only once there is a key. */
export class Saving {
  #key?: string;
  #hasStore?: boolean;
  #abort?: AbortController;
  /** The conversation that was empty when saving was asked for, until saving starts. */
  #blankId?: string;

  constructor(private readonly host: SavingHost) {}

  sync(chat: ChatController): void {
    const { host } = this;
    const { store } = host;
    const key = host.storageKey || undefined;
    const isNewUser = key !== this.#key && (this.#key || host.hasUpdated);
    if (key === this.#key && !!store === this.#hasStore && this.#abort) {
      if (store && host.saved) host.saved.store = store;
      return;
    }
    this.stop();
    this.#key = key;
    this.#hasStore = !!store;
    this.#abort = new AbortController();
    if (key) this.#start(chat, key, this.#abort.signal);
    if (isNewUser) chat.open({});
    const { id, messages, session } = chat.getSnapshot();
    if (!messages.length && !session.id) this.#blankId = id;
  }

  #start(chat: ChatController, key: string, signal: AbortSignal): void {
    const { host } = this;
    storageBundle.load().then(({ startSaving }) => {
      if (signal.aborted) return;
      startSaving(host, { key, store: host.store, blankId: this.#blankId }, signal);
      this.#blankId = undefined;
    });
    // While the code is overdue the chat goes on without it, and is saved once it arrives.
    const settled = storageBundle.settled().then(async () => {
      if (storageBundle.module) await storageBundle.load();
      else if (!signal.aborted) host.emit('wf-storage-error', { error: storageBundle.error });
    });
    chat.beforeConnect = async () => {
      await settled;
      if (signal.aborted) await chat.beforeConnect?.();
      else await host.saved?.whole();
    };
    signal.addEventListener('abort', () => {
      chat.beforeConnect = undefined;
    });
  }

  stop(): void {
    this.#abort?.abort();
    this.#abort = undefined;
  }
}
