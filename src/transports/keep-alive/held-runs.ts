import { messageOf } from '../../core/chat-error.js';
import type { Link } from '../../core/transport.js';
import type { HttpOptions } from '../http/request.js';
import type { Command, Farewell, Owner } from './messages.js';
import { openPort } from './open-port.js';
import { noContent, readResponse } from './read-response.js';

/** The conversation's id in `{endpoint}/{id}/stream` or `{endpoint}/{id}/stop`. */
const conversationIn = (url: string): string => decodeURIComponent(absolute(url).pathname.split('/').at(-2)!);

/** The worker would resolve a URL against its own. */
const absolute = (url: string): URL => new URL(url, globalThis.document?.baseURI);

/** Plays the part of a server that keeps runs, for one link, by having a worker hold them. */
export class HeldRuns {
  /** The worker has failed once, so this link's requests are made from the page. */
  #isUnavailable = false;

  constructor(
    private readonly link: Link,
    private readonly options: HttpOptions,
  ) {
    const { storageKey } = options;
    this.#claim();
    link.signal.addEventListener('abort', async () => {
      // A change of key ends the link first, and reaches the options a moment later.
      await Promise.resolve();
      if (options.storageKey !== storageKey) this.#claim();
    });
  }

  /** Answers one of a run's three requests. Resolves to undefined if the worker cannot run. */
  async answer(url: string, init: RequestInit): Promise<Response | undefined> {
    const command = this.#commandFor(url, init);
    if (command.type === 'stop') {
      await this.#tell(command);
      return noContent();
    }
    const port = await this.#openPort();
    return port && this.#read(port, command, init.signal!);
  }

  /** The worker makes only the run's own POST. It answers the other two from what it holds. */
  #commandFor(url: string, { method, headers, body, credentials }: RequestInit): Command {
    if (url === this.options.endpoint) {
      const name = { ...this.#owner, conversation: this.link.getSnapshot().id };
      const init = { method, headers: [...new Headers(headers)], body, credentials };
      return { type: 'start', name, url: absolute(url).href, init };
    }
    return { type: method === 'POST' ? 'stop' : 'replay', name: { ...this.#owner, conversation: conversationIn(url) } };
  }

  #claim(): void {
    this.#tell({ type: 'claim', name: this.#owner });
  }

  async #tell(command: Command): Promise<void> {
    const port = await this.#openPort();
    port?.postMessage(command);
    port?.close();
  }

  #read(port: MessagePort, command: Command, signal: AbortSignal): Promise<Response> {
    signal.throwIfAborted();
    port.postMessage(command);
    // A run's signal aborts when the run ends or is stopped, and also when the page lets go of it.
    signal.addEventListener('abort', () => {
      port.postMessage({ type: this.link.signal.aborted ? 'leave' : 'finish' } satisfies Farewell);
      port.close();
    });
    return readResponse(port, signal);
  }

  /** Undefined, with one warning, if requests must be made from the page. */
  async #openPort(): Promise<MessagePort | undefined> {
    if (this.#isUnavailable) return undefined;
    try {
      // It may add credentials, which a request from the worker would lack.
      if (this.options.fetch) throw new Error("The page's own fetch cannot run in a worker.");
      return await openPort();
    } catch (error) {
      this.#isUnavailable = true;
      console.warn(`wf-chat: keep-alive is off, so leaving the page cuts a reply off. ${messageOf(error)}`);
      return undefined;
    }
  }

  get #owner(): Owner {
    const { origin, pathname } = absolute(this.options.endpoint);
    return { key: this.options.storageKey || undefined, endpoint: origin + pathname };
  }
}
