import { ChatError } from '../../core/chat-error.js';
import { parseUrl } from '../../platform/url.js';
import { redactUrl, type RequestOptions } from '../http/request.js';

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

/** The absolute URL of `address`, with `scheme` or its secure form in place of its own. */
function serverUrl(address: string, scheme: 'ws' | 'http'): URL {
  const url = parseUrl(address, globalThis.document?.baseURI);
  if (!url || !/^(ws|http)s?:$/.test(url.protocol)) {
    throw new ChatError(
      'setup',
      `"${redactUrl(address)}" is not a server's address. Write one like ws://host:3100/ws.`,
    );
  }
  url.hash = '';
  return new URL(url.href.replace(/^(ws|http)/, scheme));
}

export const socketUrl = (address: string): URL => serverUrl(address, 'ws');

export function restUrl({ api, endpoint }: ChannelOptions, path: string): URL {
  const url = api ? serverUrl(api, 'http') : new URL('/api', serverUrl(endpoint, 'http').origin);
  url.pathname = url.pathname.replace(/\/+$/, '') + path;
  return url;
}
