// A controller can outlive its saving: its page is left and returned to, or its component is mounted again.
import type { ChatController } from '../core/controller.js';
import type { Message } from '../core/model.js';
import { browserStore } from './browser-store.js';
import type { StoreClient } from './store-client.js';

const lastSaved = new WeakMap<ChatController, { client: StoreClient; place: string; messages: Set<Message> }>();

/** A host's store may be a new object on each render, so only its kind is compared. */
const placeOf = (chat: ChatController, { key, store }: StoreClient): string =>
  JSON.stringify([key, chat.getSnapshot().id, store === browserStore]);

/** Notes that the store has been given every message that the controller holds. */
export function noteSaved(chat: ChatController, client: StoreClient): void {
  const { tree, live } = chat.getSnapshot();
  const messages = new Set(tree.map(({ message }) => message).concat(live ?? []));
  lastSaved.set(chat, { client, place: placeOf(chat, client), messages });
}

/** The messages that were noted, if they reached the place that `client` saves to. */
export function savedEarlier(chat: ChatController, client: StoreClient): ReadonlySet<Message> | undefined {
  const last = lastSaved.get(chat);
  lastSaved.delete(chat);
  return last?.place === placeOf(chat, client) && !last.client.hasUnwritten ? last.messages : undefined;
}
