import { ChatController } from '../../src/headless.ts';
import { until } from './until.ts';

/** A controller that records its signals. */
export function watched(transport) {
  const chat = new ChatController({ transport });
  const signals = [];
  chat.listen((name, detail) => void signals.push({ name, detail }));
  return Object.assign(chat, {
    heard: (wanted) => signals.filter(({ name }) => name === wanted).map(({ detail }) => detail),
    /** The reply under way, or else the last message. */
    reply: () => chat.getSnapshot().live ?? chat.getSnapshot().messages.at(-1),
    /** Resolves to the last message once nothing is under way. */
    finished: () => until(() => !chat.getSnapshot().live && chat.reply(), 'the run to end'),
    /** Resolves to the first call with an open approval. */
    asking: () => until(() => chat.reply()?.parts.find((part) => part.approval?.status === 'open'), 'an approval'),
  });
}
