import type { ChatController } from '../../core/controller.js';
import { hasMessages } from '../../core/select.js';
import { agentBundle, replyBundle } from './bundles.js';

/** Fetches both bundles once the conversation has a message, sent or saved. Returns the way to stop. */
export function prefetchForMessages(chat: ChatController, transportLoaded: () => Promise<void>): () => void {
  const check = async (): Promise<void> => {
    const state = chat.getSnapshot();
    if (!hasMessages(state)) return;
    unsubscribe();
    replyBundle.load();
    // The request and the first words wait for their code, which should not have to share the line with this.
    if (state.live) await Promise.all([transportLoaded(), replyBundle.settled()]);
    agentBundle.load();
  };
  const unsubscribe = chat.subscribe(check);
  check();
  return unsubscribe;
}
