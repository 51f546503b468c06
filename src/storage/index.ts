export { SavedChats, type SavedChatsOptions } from './saved-chats.js';
