import { ChatError } from '../../core/chat-error.js';
import { listOf, type Fields } from '../fields.js';
import { isHtml, redactUrl, request, type RequestParts } from '../http/request.js';
import { waitAtMost } from '../timers.js';
import { restUrl, type ChannelOptions } from './options.js';
import { parseInSlices } from './parse-in-slices.js';

const TIMEOUT_MS = 10_000;
const NO_CONTENT = 204;

export interface Described {
  name: string;
  description?: string;
}

/** What each GET route promises. A server may leave any field out. */
export interface Routes {
  '/health': { status: string; version?: string; sessions?: number };
  '/status': { status: string; cwd?: string; provider?: string; model?: string; connectedClients?: number };
  '/sessions': { id: string; createdAt?: string; updatedAt?: string; type?: string; channel?: string }[];
  '/tools': (Described & { schema?: object | null })[];
  '/skills': Described[];
  '/agents': Described[];
  '/workflows': Described[];
  '/workflows/status': { active: boolean; name?: string; phase?: string; steps?: unknown };
  '/channels': Fields[] | { channels: Fields[] };
  '/config': Fields;
  '/rollback/status': { turns: number[]; lastTurnId?: number };
  '/kb/query': {
    results: {
      entry: { id: string; title: string; tags?: string[]; content: string; source?: string };
      score: number;
    }[];
  };
  '/kb/stats': { totalEntries: number };
  '/processes': { handle: string; name: string; command: string; pid: number; status: string; startTime: string }[];
  '/commands': { id: string; label: string; description?: string; category?: string }[];
  '/model-status': {
    provider: string;
    model: string;
    onlineProviders?: (Described & { type: string; status: string })[];
  };
}

type Query = Record<string, string | number>;

/** Whether a request failed because the server has no such route: it answered 404, 405 or an HTML page. */
export const serverLacks = (error: unknown): boolean => (error as ChatError)?.code === 'setup';

/** The path of a session, or of something under it. */
export const sessionPath = (id: string, under = ''): string => `/sessions/${encodeURIComponent(id)}${under}`;

/** A channel server's REST routes. Each call gives JSON or throws a `ChatError`, within ten seconds. */
export class ChannelRest {
  readonly #inFlight = new Set<AbortController>();

  /** `signal` ends every request. */
  constructor(
    private readonly options: ChannelOptions,
    private readonly signal?: AbortSignal,
  ) {
    signal?.addEventListener('abort', () => this.#inFlight.forEach((call) => call.abort()));
  }

  get<Path extends keyof Routes>(path: Path, query?: Query): Promise<Routes[Path]> {
    return this.#call('GET', path, query);
  }

  send<Answer = Fields>(method: 'POST' | 'PATCH' | 'DELETE', path: string, body?: object): Promise<Answer> {
    return this.#call(method, path, {}, body);
  }

  /** Stored events, oldest first. Real servers ignore `offset` and give the last `limit`. */
  async events(session: string, limit: number, offset = 0): Promise<Fields[]> {
    const events = await this.#call('GET', sessionPath(session, '/events'), { offset, limit });
    if (!Array.isArray(events)) throw new ChatError('setup', "The server's history is not a list of events.");
    return listOf(events);
  }

  async #call<Answer>(method: string, path: string, query: Query = {}, fields?: object): Promise<Answer> {
    const url = restUrl(this.options, path);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, `${value}`);
    const call = new AbortController();
    if (this.signal?.aborted) call.abort();
    this.#inFlight.add(call);
    try {
      // Aborting is not enough: the host's own `headers` or `fetch` may never settle, whatever the signal says.
      const init = { method, signal: call.signal, body: JSON.stringify(fields) };
      const answer = await waitAtMost(TIMEOUT_MS, this.#fetchJson(url.href, init));
      if (answer === undefined) throw new ChatError('timeout', `${redactUrl(url.href)} did not answer in time.`);
      return answer as Answer;
    } catch (error) {
      call.abort();
      throw error;
    } finally {
      this.#inFlight.delete(call);
    }
  }

  async #fetchJson(url: string, init: RequestParts): Promise<unknown> {
    const response = await request(this.options, url, init);
    if (isHtml(response)) throw new ChatError('setup', `${redactUrl(url)} answered with an HTML page.`);
    if (response.status === NO_CONTENT) return {};
    const text = await response.text();
    try {
      return await parseInSlices(text);
    } catch {
      throw new ChatError('setup', `${redactUrl(url)} did not answer with JSON.`);
    }
  }
}
