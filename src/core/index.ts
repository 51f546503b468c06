export { ChatError } from './chat-error.js';
export type { ChatMessage, ContentPart } from './chat-message.js';
export { ChatController, type ChatListener, type ChatSignals } from './controller.js';
export type * from './events.js';
export type * from './model.js';
export { allMessages, textOf } from './select.js';
export type { Activity, Capabilities, ChatState, ConnectionState, Conversation, Session } from './state.js';
export type * from './store.js';
export type * from './transport.js';
