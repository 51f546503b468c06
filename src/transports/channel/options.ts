import { ChatError } from '../../core/chat-error.js';
import { shown, type RequestOptions } from '../http/request.js';

export interface SocketAddress {
  /** In place of `endpoint`. */
  readonly url?: string;
  readonly protocols?: string | string[];
}

export interface ChannelOptions extends RequestOptions {
  /** The socket: `ws:`, `wss:`, `http:`, `https:` or relative to the page. */
  readonly endpoint: string;
  /** The REST base. Default: `/api` on the endpoint's origin. */
  readonly api?: string;
  /** Asked before every attempt to connect. A browser sends no headers with a socket, so a token goes here. */
  readonly socket?: () => SocketAddress | undefined | Promise<SocketAddress | undefined>;
}

function resolve(address: string, scheme: 'ws' | 'http'): URL {
  const url = URL.parse(address, globalThis.document?.baseURI);
  if (!url || !/^(ws|http)s?:$/.test(url.protocol)) {
    throw new ChatError('setup', `"${shown(address)}" is not a server's address. Write one like ws://host:3100/ws.`);
  }
  url.hash = '';
  return new URL(url.href.replace(/^(ws|http)/, scheme));
}

export const socketUrl = (address: string): URL => resolve(address, 'ws');

export function restUrl({ api, endpoint }: ChannelOptions, path: string): URL {
  const url = api ? resolve(api, 'http') : new URL('/api', resolve(endpoint, 'http').origin);
  url.pathname = url.pathname.replace(/\/+$/, '') + path;
  return url;
}
