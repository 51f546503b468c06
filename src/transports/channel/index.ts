import type { Transport } from '../../core/transport.js';
import { ChannelConnection } from './connection.js';
import type { ChannelOptions } from './options.js';

export type { ChannelOptions, SocketAddress } from './options.js';

/** The channel protocol: a WebSocket to a server that keeps the conversation, and REST for its history. */
export const channelTransport = (options: ChannelOptions): Transport => ({
  eager: true,
  connect(link) {
    link.emit({ type: 'capabilities', capabilities: { rewrite: false, modes: ['normal', 'precise'] } });
    return new ChannelConnection(link, options);
  },
});
