import type { ChatController } from '../core/controller.js';
import { retryPendingLoads } from '../platform/lazy.js';
import { transportFor, type LazyTransport, type Protocol, type TransportOptions } from '../transports/by-protocol.js';

export interface BindingOptions extends Partial<TransportOptions> {
  /** Default: `channel` for a `ws:` or `wss:` endpoint, else `wf`. */
  readonly protocol?: Protocol;
}

const addressOf = ({ protocol, endpoint }: BindingOptions): string => `${protocol ?? ''} ${endpoint ?? ''}`;

/**
 * Ties a controller to a component, be it an element or `useChat`: a transport made from its changing options, and a
 * connection for as long as it is mounted. A transport that the controller came with stays the host's to manage.
 */
export class ChatBinding {
  /** The transport made here, with the address that it is for and the options that it reads. */
  #made?: { readonly address: string; options: BindingOptions; readonly transport: LazyTransport };
  #unlisten?: () => void;
  #releaseTimer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly controller: ChatController,
    private readonly onRelease?: () => void,
  ) {}

  /** Only a new endpoint or protocol makes a new connection. The other options count from the next request. */
  update(options: BindingOptions): void {
    const { transport } = this.controller;
    if (transport && !this.#ownsTransport) return;
    if (transport && this.#made?.address === addressOf(options)) this.#made.options = options;
    else if (options.endpoint) this.controller.transport = this.#makeTransport(options);
    else if (transport) this.controller.transport = undefined;
  }

  /** Resolves once the transport's code is here, or is overdue. */
  async transportLoaded(): Promise<void> {
    if (this.#ownsTransport) await this.#made?.transport.code?.settled();
  }

  /** Call it again after `update`, since a server that can speak first is connected to at once. */
  mount(): void {
    clearTimeout(this.#releaseTimer);
    this.#unlisten ??= this.controller.listen((...[name]) => {
      if (name === 'send') retryPendingLoads();
    });
    if (this.controller.transport?.eager) this.controller.connect();
  }

  /** Releases in a later task. An element that is being moved, or React's StrictMode, has mounted again by then. */
  unmount(): void {
    clearTimeout(this.#releaseTimer);
    this.#releaseTimer = setTimeout(() => this.release());
  }

  release(): void {
    clearTimeout(this.#releaseTimer);
    this.#unlisten?.();
    this.#unlisten = undefined;
    if (this.#ownsTransport) this.controller.disconnect();
    this.onRelease?.();
  }

  get #ownsTransport(): boolean {
    return !!this.#made && this.controller.transport === this.#made.transport;
  }

  #makeTransport(options: BindingOptions): LazyTransport {
    const made = { address: addressOf(options), options };
    // A framework hands over a new object on each render, and the transport must read the latest.
    const latest = new Proxy({} as TransportOptions, { get: (_, name) => Reflect.get(made.options, name) });
    this.#made = Object.assign(made, { transport: transportFor(options.protocol, latest) });
    return this.#made.transport;
  }
}
