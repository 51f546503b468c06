import type { Link } from '../../core/transport.js';
import { KeepAlive } from '../keep-alive/index.js';
import { bodyOf, lastingPost, request, type HttpOptions, type RequestParts } from './request.js';

const NO_CONTENT = 204;
const ACCEPT_EVENTS = { accept: 'text/event-stream' };
/** How long the next request waits for the answer to a Stop, which is then given up. */
const STOP_TIMEOUT_MS = 10_000;
/** Matches where a URL's path ends, with its last slash if it has one. */
const END_OF_PATH = /\/?(?=[?#]|$)/;

/** Whether the server or the browser keeps a run that no page is reading. */
export const runsOutlivePage = ({ resume, keepAlive, storageKey }: HttpOptions): boolean =>
  !!(resume || (keepAlive && storageKey));

/** The three requests that a conversation makes about its runs. */
export class Routes {
  /** A Stop that arrived after the next message would stop that message's run. */
  #stopping?: Promise<unknown>;
  readonly #keepAlive: KeepAlive;

  constructor(
    private readonly link: Link,
    private readonly options: HttpOptions,
  ) {
    this.#keepAlive = new KeepAlive(link, options);
  }

  /** Whether the latest run goes on with no page reading it. */
  get keepsRun(): boolean {
    return runsOutlivePage(this.options) && !this.#keepAlive.hasFallenBack;
  }

  async start(body: string, headers: Record<string, string> | undefined, signal: AbortSignal): Promise<Response> {
    await this.#stopping;
    const init = { method: 'POST', headers: { ...ACCEPT_EVENTS, ...headers }, body, signal };
    return this.#request(this.options.endpoint, init);
  }

  /** The latest run's stream from its start, or undefined if nothing is under way. */
  async stream(signal: AbortSignal): Promise<Response | undefined> {
    await this.#stopping;
    const response = await this.#request(this.#urlOf('stream'), { headers: ACCEPT_EVENTS, cache: 'no-store', signal });
    return response.status === NO_CONTENT ? undefined : response;
  }

  stop(): void {
    const url = this.#urlOf('stop');
    const signal = AbortSignal.timeout(STOP_TIMEOUT_MS);
    const stopped = bodyOf(this.options, () => ({}))
      .then((body) => this.#request(url, { ...lastingPost(body), signal }))
      .catch(console.error);
    this.#stopping = Promise.all([this.#stopping, stopped]);
  }

  #urlOf(route: 'stream' | 'stop'): string {
    const id = encodeURIComponent(this.link.getSnapshot().id);
    return this.options.endpoint.replace(END_OF_PATH, `/${id}/${route}`);
  }

  #request(url: string, init: RequestParts): Promise<Response> {
    const { endpoint, resume, headers, credentials } = this.options;
    // Only a server with `resume` has the other two routes, even if keep-alive was turned off a moment ago.
    const goesToServer = url === endpoint ? !this.#keepAlive.isOn : resume;
    return request(goesToServer ? this.options : { headers, credentials, fetch: this.#keepAlive.fetch }, url, init);
  }
}
