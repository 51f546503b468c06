import { SavedChats, type SavedChatsOptions } from '../../storage/saved-chats.js';
import { spareNotice } from '../conversations/drawer.js';
import type { SavingHost } from '../provider/saved-context.js';

/** Saves a provider's conversations until `signal` aborts, and at once when its page hides or closes. */
export function startSaving(
  host: SavingHost,
  options: Omit<SavedChatsOptions, 'onFailure'>,
  signal: AbortSignal,
): void {
  const { chat } = host;
  const saved = new SavedChats(chat, {
    ...options,
    onFailure(error) {
      console.warn('wf-chat is not saving:', error);
      host.emit('wf-storage-error', { error });
    },
  });
  // The chat and the console have their own places for the notice. A page's own layout may have none.
  const spare = spareNotice();
  host.updateComplete.then(() => {
    if (host.localName === 'wf-provider' && !signal.aborted) host.shadowRoot!.prepend(spare);
  });
  document.addEventListener('visibilitychange', () => saved.flush(false), { signal });
  addEventListener('pagehide', () => saved.flush(true), { signal });
  signal.addEventListener('abort', () => {
    spare.remove();
    saved.close();
    host.saved = undefined;
  });
  host.saved = saved;
}
