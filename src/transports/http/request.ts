import { ChatError, messageOf } from '../../core/chat-error.js';
import type { ErrorCode } from '../../core/model.js';
import type { Fields } from '../fields.js';
import { stringify } from './raw-json.js';

/** A value, or a function that is asked for it on every request. */
export type Dynamic<T> = T | (() => T | undefined | Promise<T | undefined>);

/** Transports read these when they need them, so a change counts from the next request. */
export interface RequestOptions {
  readonly headers?: Dynamic<HeadersInit>;
  readonly credentials?: RequestCredentials;
  readonly fetch?: typeof fetch;
}

export interface HttpOptions extends RequestOptions {
  readonly endpoint: string;
  /** Extra fields for every JSON body. The protocol's own fields win. */
  readonly body?: Dynamic<object>;
  /** The most that a request with the history may weigh. Default: 8 MB. */
  readonly maxRequestBytes?: number;
  /** The server keeps each run, so a reply survives a reload or a lost connection. */
  readonly resume?: boolean;
  /** The browser keeps each run, so a reply survives a reload or a change of page. It needs `storageKey`. */
  readonly keepAlive?: boolean;
  /** Whose runs `keepAlive` holds. */
  readonly storageKey?: string;
}

export interface RequestParts {
  readonly method?: string;
  readonly headers?: Record<string, string>;
  readonly body?: string;
  readonly signal?: AbortSignal;
  readonly keepalive?: boolean;
  readonly cache?: RequestCache;
}

const ERROR_CODES: Record<number, ErrorCode> = {
  400: 'refused',
  401: 'unauthorized',
  403: 'unauthorized',
  404: 'setup',
  405: 'setup',
  408: 'timeout',
  413: 'tooLarge',
  422: 'refused',
  429: 'rateLimited',
  504: 'timeout',
};

/** The wait after a rate limit, when the server names none. */
export const SHORT_WAIT_MS = 3000;

/** How many characters of a server's error message are kept. */
const MAX_MESSAGE = 500;

/** Browsers refuse a `keepalive` request with a larger body. */
const MAX_KEEPALIVE_BYTES = 64_000;

export const byteLength = (body: string): number => new TextEncoder().encode(body).length;

/** A POST that goes on if the page is left, as long as its size allows that. */
export const lastingPost = (body: string): RequestParts => ({
  method: 'POST',
  body,
  keepalive: byteLength(body) <= MAX_KEEPALIVE_BYTES,
});

export const isHtml = (response: Response): boolean => !!response.headers.get('content-type')?.includes('html');

/** Providers have no common code for this, but they use the same words. */
export const isContextFull = (words: string): boolean => /context.(length|window|size)/i.test(words);

/** A URL fit to show: its query may hold a key. */
export const redactUrl = (url: string): string => url.replace(/[?#].*/, '');

/** The current value of an option. `name` is for the error if the page's function throws. */
async function resolveOption<T>(name: string, value: Dynamic<T> | undefined): Promise<T | undefined> {
  try {
    return await (typeof value === 'function' ? (value as () => T)() : value);
  } catch (error) {
    throw new ChatError('setup', `The page's ${name} function failed: ${messageOf(error)}`);
  }
}

/** The JSON of the host's extra fields, with the protocol's own over them. */
export async function bodyOf(options: HttpOptions, fields: (extra: Fields) => object): Promise<string> {
  const extra = { ...(await resolveOption('body', options.body)) };
  return stringify({ ...extra, ...fields(extra) });
}

/** Resolves to a 2xx response, or throws a `ChatError` that names the cause. Only a 401 is tried again, once. */
export async function request(options: RequestOptions, url: string, init: RequestParts = {}): Promise<Response> {
  const attempt = async (): Promise<Response> => {
    const headers = new Headers(init.headers);
    if (init.body) headers.set('content-type', 'application/json');
    const hostHeaders = new Headers(await resolveOption('headers', options.headers));
    hostHeaders.forEach((value, name) => headers.set(name, value));
    init.signal?.throwIfAborted();
    try {
      return await (options.fetch ?? fetch)(url, { ...init, headers, credentials: options.credentials });
    } catch (error) {
      if (error instanceof ChatError) throw error;
      const hint = 'Is the server running? On another origin, it needs CORS headers on errors too.';
      throw new ChatError('network', `${redactUrl(url)}: ${messageOf(error)}. ${hint}`);
    }
  };
  let response = await attempt();
  if (response.status === 401 && typeof options.headers === 'function') response = await attempt();
  if (response.ok) return response;

  const { status } = response;
  const serverMessage = await readErrorMessage(response);
  const code = isContextFull(serverMessage) ? 'contextLength' : (ERROR_CODES[status] ?? 'server');
  const hint = code === 'setup' ? ' Check the URL, and that it takes this method.' : '';
  const detail = `${redactUrl(url)} answered ${status}.${hint}`;
  throw new ChatError(code, serverMessage ? `${serverMessage} (${detail})` : detail, retryTime(response));
}

/** What an error response says, if it is meant for people. */
export async function readErrorMessage(response: Response): Promise<string> {
  const text = isHtml(response) ? '' : await response.text().catch(() => '');
  try {
    const { error, message } = JSON.parse(text);
    return [error?.message, error, message].find((words) => typeof words === 'string')?.slice(0, MAX_MESSAGE) ?? '';
  } catch {
    return text.trim().slice(0, MAX_MESSAGE);
  }
}

/** When a rate limit ends. `Retry-After` holds either seconds or a date. */
function retryTime({ status, headers }: Response): number | undefined {
  if (status !== 429) return undefined;
  const retryAfter = headers.get('retry-after') ?? '';
  if (/^\d+$/.test(retryAfter)) return Date.now() + Number(retryAfter) * 1000;
  const date = Date.parse(retryAfter);
  return Number.isNaN(date) ? Date.now() + SHORT_WAIT_MS : date;
}
