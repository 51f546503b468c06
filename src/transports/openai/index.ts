import type { Transport } from '../../core/transport.js';
import { toChatMessages } from '../http/chat-history.js';
import type { HttpOptions } from '../http/request.js';
import { hasFinishedReply } from '../http/server-id.js';
import { continuingTransport } from '../http/transport.js';
import { OpenAiDecoder, SEND_BACK } from './decoder.js';

/** OpenAI's streamed chat completions, from a proxy or a local model. Name the model in `body`. */
export const openAiTransport = (options: HttpOptions): Transport =>
  continuingTransport(options, (link) => ({
    name: 'openai',
    fields(messages, extra) {
      const omitReasoning = !messages.some(({ parts }) => parts.some(({ wire }) => wire === SEND_BACK));
      return {
        stream_options: { include_usage: true },
        ...extra,
        ...(options.resume && { id: link.getSnapshot().id }),
        stream: true,
        messages: toChatMessages(messages, { toolHistory: true, omitReasoning }),
      };
    },
    decoder: (run) => new OpenAiDecoder(run),
    isRepeat: ({ data }) => hasFinishedReply(link, Object(data).id),
  }));
