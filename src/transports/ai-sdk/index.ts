import type { Message } from '../../core/model.js';
import type { Transport } from '../../core/transport.js';
import type { HttpOptions } from '../http/request.js';
import { resumable } from '../http/resumable.js';
import { AiSdkDecoder } from './decoder.js';
import { toUiMessages } from './history.js';

/** The AI SDK's UI message stream: what `toUIMessageStreamResponse()` answers and `useChat` reads. */
export const aiSdkTransport = (options: HttpOptions): Transport => ({
  connect(link) {
    const answered = new WeakSet<Message>();
    return resumable(link, options, (message) => {
      const trigger = message && answered.has(message) ? 'regenerate-message' : 'submit-message';
      return {
        protocol: 'ai-sdk',
        fields(history) {
          const messages = toUiMessages(history);
          return { id: link.getSnapshot().id, messages, trigger, messageId: message ? undefined : messages.at(-1)?.id };
        },
        decoder(run) {
          if (message) answered.add(message);
          return new AiSdkDecoder(run, link);
        },
      };
    });
  },
});
