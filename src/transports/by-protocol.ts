import { ChatError } from '../core/chat-error.js';
import type { Transport } from '../core/transport.js';
import { Lazy } from '../platform/lazy.js';
import type { ChannelOptions } from './channel/index.js';
import type { WfOptions } from './wf/index.js';

/** Every transport's options. Each takes what it knows. */
export type TransportOptions = WfOptions & ChannelOptions;

export type Protocol = 'wf' | 'channel' | 'ag-ui' | 'ai-sdk' | 'openai';

type TransportCode = Lazy<(options: TransportOptions) => Transport>;

const PROTOCOLS: Record<Protocol, TransportCode> = {
  wf: new Lazy(async () => (await import('./wf/index.js')).wfTransport),
  channel: new Lazy(async () => (await import('./channel/index.js')).channelTransport),
  'ag-ui': new Lazy(async () => (await import('./ag-ui/index.js')).agUiTransport),
  'ai-sdk': new Lazy(async () => (await import('./ai-sdk/index.js')).aiSdkTransport),
  openai: new Lazy(async () => (await import('./openai/index.js')).openAiTransport),
};

export interface LazyTransport extends Transport {
  /** Undefined for a protocol that does not exist. */
  readonly code?: TransportCode;
}

/** The transport for a protocol, whose code loads when it first connects. By default the endpoint decides. */
export function transportFor(protocol: string | undefined, options: TransportOptions): LazyTransport {
  const name = protocol?.trim().toLowerCase() || (/^\s*wss?:/i.test(options.endpoint) ? 'channel' : 'wf');
  const code = Object.hasOwn(PROTOCOLS, name) ? PROTOCOLS[name as Protocol] : undefined;
  return {
    code,
    eager: name === 'channel',
    get resumes() {
      return name !== 'channel' && !!(options.resume || (options.keepAlive && options.storageKey));
    },
    async connect(link) {
      if (!code) throw new ChatError('setup', `protocol="${name}" is not one of ${Object.keys(PROTOCOLS).join(', ')}.`);
      const create = await code.load();
      link.signal.throwIfAborted();
      return create(options).connect(link);
    },
  };
}
