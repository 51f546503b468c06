import type { Transport } from '../../core/transport.js';
import { toChatMessages } from '../http/chat-history.js';
import type { HttpOptions } from '../http/request.js';
import { resumable } from '../http/resumable.js';
import { OpenAiDecoder, SEND_BACK } from './decoder.js';

/** OpenAI's streamed chat completions, from a proxy or a local model. Name the model in `body`. */
export const openAiTransport = (options: HttpOptions): Transport => ({
  connect: (link) =>
    resumable(link, options, () => ({
      protocol: 'openai',
      fields(messages, extra) {
        const omitReasoning = !messages.some(({ parts }) => parts.some(({ wire }) => wire === SEND_BACK));
        return {
          stream_options: { include_usage: true },
          ...extra,
          stream: true,
          messages: toChatMessages(messages, { toolHistory: true, omitReasoning }),
        };
      },
      decoder: (run) => new OpenAiDecoder(run),
    })),
});
