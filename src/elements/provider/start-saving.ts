import { SavedChats, type SavedChatsOptions } from '../../storage/saved-chats.js';
import { transcriptView } from '../base/reply-views.js';
import { spareNotice } from '../conversations/drawer.js';
import type { WfProvider } from './provider.js';

/** Saves a provider's conversations until `signal` aborts, and at once when its page hides or closes. */
export function startSaving(
  host: WfProvider,
  options: Omit<SavedChatsOptions, 'onFailure'>,
  signal: AbortSignal,
): SavedChats {
  const { chat } = host;
  const saved = new SavedChats(chat, {
    ...options,
    onFailure(error) {
      console.warn('wf-chat is not saving:', error);
      host.emit('wf-storage-error', { error });
    },
  });
  const unsubscribe = chat.subscribe(() => {
    if (chat.getSnapshot().messages.length) transcriptView.load();
  });
  // The chat and the console have their own places for the notice. A page's own layout may have none.
  const spare = spareNotice();
  if (host.localName === 'wf-provider')
    void host.updateComplete.then(() => signal.aborted || host.shadowRoot!.prepend(spare));
  document.addEventListener('visibilitychange', () => saved.flush(false), { signal });
  addEventListener('pagehide', () => saved.flush(true), { signal });
  signal.addEventListener('abort', () => {
    unsubscribe();
    spare.remove();
    saved.close();
    host.saved = undefined;
  });
  return (host.saved = saved);
}
