import { createContext } from '@lit/context';
import type { SavedChats } from '../../storage/saved-chats.js';

export const savedContext = createContext<SavedChats | undefined>('wf-saved');
