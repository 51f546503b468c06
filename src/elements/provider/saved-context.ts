import { createContext } from '@lit/context';
import type { ChatController } from '../../core/controller.js';
import type { ConversationStore } from '../../core/store.js';
import type { SavedChats } from '../../storage/saved-chats.js';
import type { WfElement } from '../base/element.js';

export const savedContext = createContext<SavedChats | undefined>('wf-saved');

/** What saving needs of a provider. */
export interface SavingHost extends WfElement {
  readonly chat: ChatController;
  readonly storageKey?: string;
  readonly store?: ConversationStore;
  saved?: SavedChats;
}
