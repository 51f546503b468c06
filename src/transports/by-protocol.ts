import { ChatError, messageOf } from '../core/chat-error.js';
import type { Transport } from '../core/transport.js';
import type { ChannelOptions } from './channel/index.js';
import type { WfOptions } from './wf/index.js';

/** Every transport's options. Each takes what it knows. */
export type TransportOptions = WfOptions & ChannelOptions;

const LOADERS = {
  wf: async () => (await import('./wf/index.js')).wfTransport,
  channel: async () => (await import('./channel/index.js')).channelTransport,
  'ag-ui': async () => (await import('./ag-ui/index.js')).agUiTransport,
  'ai-sdk': async () => (await import('./ai-sdk/index.js')).aiSdkTransport,
  openai: async () => (await import('./openai/index.js')).openAiTransport,
} satisfies Record<string, () => Promise<(options: TransportOptions) => Transport>>;

export type Protocol = keyof typeof LOADERS;

/** The transport for a protocol, whose code loads when it first connects. By default the endpoint decides. */
export function transportFor(protocol: string | undefined, options: TransportOptions): Transport {
  const name = protocol?.trim().toLowerCase() || (/^\s*wss?:/i.test(options.endpoint) ? 'channel' : 'wf');
  return {
    eager: name === 'channel',
    async connect(link) {
      if (!Object.hasOwn(LOADERS, name)) {
        throw new ChatError('setup', `protocol="${name}" is not one of ${Object.keys(LOADERS).join(', ')}.`);
      }
      const create = await LOADERS[name as Protocol]().catch((error) => {
        throw new ChatError('network', messageOf(error));
      });
      link.signal.throwIfAborted();
      return create(options).connect(link);
    },
  };
}
