import type { ChatController } from '../core/controller.js';
import { retryPendingLoads } from '../platform/lazy.js';
import type { SavedChats } from '../storage/index.js';
import { transportFor, type LazyTransport, type Protocol, type TransportOptions } from '../transports/by-protocol.js';
import { Saving, type SavingCallbacks, type SavingOptions } from './saving.js';

export interface BindingOptions extends Partial<TransportOptions>, SavingOptions {
  /** Default: `channel` for a `ws:` or `wss:` endpoint, else `wf`. */
  readonly protocol?: Protocol;
}

export interface BindingCallbacks extends SavingCallbacks {
  onRelease?(): void;
}

const addressOf = ({ protocol, endpoint }: BindingOptions): string => `${protocol ?? ''} ${endpoint ?? ''}`;

/**
 * Ties a controller to a component, be it an element or `useChat`: a transport made from its changing options, and a
 * connection and saving for as long as it is mounted. A transport that the controller came with stays the host's to manage.
 */
export class ChatBinding {
  /** The transport made here, with the address that it is for and the options that it reads. */
  #made?: { readonly address: string; options: BindingOptions; readonly transport: LazyTransport };
  readonly #saving: Saving;
  #hasLeftPage = false;
  #mounted?: AbortController;
  #releaseTimer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly controller: ChatController,
    private readonly callbacks: BindingCallbacks = {},
  ) {
    this.#saving = new Saving(controller, callbacks);
  }

  get saved(): SavedChats | undefined {
    return this.#saving.saved;
  }

  /** Only a new endpoint or protocol makes a new connection. The other options count from the next request. */
  update(options: BindingOptions): void {
    this.#saving.update(options);
    this.#updateTransport(options);
  }

  /** Resolves once the transport's code is here, or is overdue. */
  async transportLoaded(): Promise<void> {
    if (this.#ownsTransport) await this.#made?.transport.code?.settled();
  }

  /** It must not be called on a server. */
  startSaving(): void {
    if (!this.#hasLeftPage) this.#saving.start();
  }

  openConversation(id: string): void {
    // Saving first, so that a run is not resumed before its saved copy is read.
    this.startSaving();
    if (id !== this.controller.getSnapshot().id) this.controller.openById(id);
  }

  /** Call it again after each `update`, since it starts whatever the options now ask for. */
  mount(): void {
    clearTimeout(this.#releaseTimer);
    if (!this.#mounted) this.#listen();
    if (this.#hasLeftPage) return;
    this.startSaving();
    const { transport, getSnapshot } = this.controller;
    const isDetached = getSnapshot().run?.status === 'detached';
    // The worker learns of the key at once, and drops what it holds for another.
    const mayHoldRuns = this.#made?.options.keepAlive && transport?.resumes;
    if (transport?.eager || isDetached || mayHoldRuns) this.controller.prepare();
  }

  /** Releases in a later task. An element that is being moved, or React's StrictMode, has mounted again by then. */
  unmount(): void {
    clearTimeout(this.#releaseTimer);
    this.#releaseTimer = setTimeout(() => this.release());
  }

  release(): void {
    clearTimeout(this.#releaseTimer);
    this.#mounted?.abort();
    this.#mounted = undefined;
    if (this.#ownsTransport) this.controller.disconnect();
    this.#saving.stop();
    this.callbacks.onRelease?.();
  }

  #listen(): void {
    this.#mounted = new AbortController();
    const { signal } = this.#mounted;
    const unlisten = this.controller.listen((...[name]) => {
      if (name === 'send') retryPendingLoads();
    });
    signal.addEventListener('abort', unlisten);
    addEventListener('pagehide', () => this.#leavePage(), { signal });
    addEventListener('pageshow', () => this.#returnToPage(), { signal });
  }

  /** The browser may keep a page that was left, and show it again on Back. */
  #returnToPage(): void {
    if (!this.#hasLeftPage) return;
    this.#hasLeftPage = false;
    this.mount();
  }

  #leavePage(): void {
    this.#hasLeftPage = true;
    if (this.#ownsTransport) this.controller.disconnect();
    this.saved?.flush();
    this.#saving.stop();
  }

  #updateTransport(options: BindingOptions): void {
    const { transport } = this.controller;
    if (transport && !this.#ownsTransport) return;
    if (transport && this.#made?.address === addressOf(options)) this.#made.options = options;
    else if (options.endpoint) this.controller.transport = this.#makeTransport(options);
    else if (transport) this.controller.transport = undefined;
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
