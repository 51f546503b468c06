import { createContext } from '@lit/context';
import type { ChatController } from '../../core/controller.js';
import type { SavedChats } from '../../storage/saved-chats.js';
import type { WfProvider } from './provider.js';

export const savedContext = createContext<SavedChats | undefined>('wf-saved');

/** Starts and stops saving as a provider's key changes. The code that saves loads only once there is a key. */
export class Saving {
  #key?: string;
  #hasStore?: boolean;
  #abort?: AbortController;
  /** The conversation that was empty when saving was asked for, until saving starts. */
  #blankId?: string;

  constructor(private readonly host: WfProvider) {}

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
    const { signal } = (this.#abort = new AbortController());
    if (key) {
      const started = import('./start-saving.js')
        .then(({ startSaving }) => {
          if (signal.aborted) return;
          const saved = startSaving(host, { key, store, blankId: this.#blankId }, signal);
          this.#blankId = undefined;
          return saved;
        })
        .catch((error) => void host.emit('wf-storage-error', { error }));
      chat.beforeConnect = async () => {
        await (await started)?.whole();
        if (signal.aborted) await chat.beforeConnect?.();
      };
      signal.onabort = () => (chat.beforeConnect = undefined);
    }
    if (isNewUser) chat.open({});
    const { id, messages, session } = chat.getSnapshot();
    if (!messages.length && !session.id) this.#blankId = id;
  }

  stop(): void {
    this.#abort?.abort();
    this.#abort = undefined;
  }
}
