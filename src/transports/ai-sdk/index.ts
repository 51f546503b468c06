import type { Message } from '../../core/model.js';
import type { Transport } from '../../core/transport.js';
import type { HttpOptions } from '../http/request.js';
import { continuingTransport } from '../http/transport.js';
import { AiSdkDecoder } from './decoder.js';
import { toUiMessages } from './history.js';
import { isRepeat } from './repeats.js';

/** The AI SDK's UI message stream: what `toUIMessageStreamResponse()` answers and `useChat` reads. */
export const aiSdkTransport = (options: HttpOptions): Transport =>
  continuingTransport(options, (link) => {
    /** The visitor's messages that the server has begun a reply to. */
    const answered = new WeakSet<Message>();
    return {
      name: 'ai-sdk',
      fields(history) {
        const { id, run, messages: finished } = link.getSnapshot();
        const messages = toUiMessages(history);
        if (run?.status === 'continuing') {
          return { id, messages, trigger: 'submit-message', messageId: messages.at(-1)?.id };
        }
        const trigger = answered.has(finished.at(-1)!) ? 'regenerate-message' : 'submit-message';
        return { id, messages, trigger, messageId: undefined };
      },
      decoder(run) {
        const question = link.getSnapshot().messages.at(-1);
        if (question) answered.add(question);
        return new AiSdkDecoder(run, link);
      },
      isRepeat: ({ data }) => isRepeat(link, Object(data)),
    };
  });
