import ReconnectingWebSocket, { ErrorEvent } from 'partysocket/ws';
import { ChatError } from '../../core/chat-error.js';
import { socketUrl, type ChannelOptions } from './options.js';

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 8000;

interface Address {
  readonly url: string;
  readonly protocols: string | string[] | null;
}

export interface SocketOwner {
  /** The session that the next attempt should resume. */
  wish(): Promise<string | undefined>;
  onMessage(data: unknown): void;
  onClose(): void;
  /** No attempt could even be made, for a reason that the page's developer must fix. */
  onFault(error: ChatError): void;
}

/** One socket at a time, opened again whenever it closes. It never buffers, so nothing is sent late or twice. */
export class Socket {
  /** The current attempt asked for this session in its URL. */
  clientId?: string;
  /** The server is known to refuse a query string. */
  refusesQuery = false;
  #socket?: ReconnectingWebSocket;
  #opened = false;
  #takesQuery = false;
  #queryAttempts = 0;
  #used = false;

  constructor(
    private readonly options: ChannelOptions,
    private readonly owner: SocketOwner,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.#close());
    globalThis.addEventListener?.('online', () => this.#opened || this.open(), { signal });
  }

  /** Connects now, in place of any socket or wait. */
  open(): void {
    this.#close();
    if (this.signal.aborted) return;
    const isFallback = (): boolean => !!this.clientId && !this.#takesQuery && this.#queryAttempts > 1;
    let address: Promise<Address>;
    // The library asks for the URL and then for the protocols, in one go.
    const url = async (): Promise<string> => (await (address = this.#address(socket, isFallback()))).url;
    const socket: ReconnectingWebSocket = new ReconnectingWebSocket(url, async () => (await address).protocols, {
      maxEnqueuedMessages: 0,
      connectionTimeout: 10_000,
      // Spread out, so that a restarted server's clients do not all return at once.
      minReconnectionDelay: FIRST_DELAY_MS * (0.75 + Math.random() / 2),
      reconnectionDelayGrowFactor: 1.3,
      // A refused query looks just like a server that is down, so from the second failure on, each is followed at
      // once by an attempt without it.
      get maxReconnectionDelay() {
        return isFallback() ? 0 : LONGEST_DELAY_MS;
      },
    });
    this.#socket = socket;
    socket.onopen = () => {
      this.#opened = true;
      this.#takesQuery ||= !!this.clientId;
    };
    socket.onmessage = ({ data }) => this.owner.onMessage(data);
    socket.onerror = (event) => {
      if (event instanceof ErrorEvent && event.message !== 'TIMEOUT') {
        this.owner.onFault(new ChatError('setup', `The socket could not be opened: ${event.message}`));
      }
    };
    socket.onclose = () => {
      if (!this.#opened) return;
      // A server that the visitor was just talking to deserves no backoff.
      if (this.#used) return this.open();
      this.#dropped();
    };
  }

  write(frame: object): void {
    if (!this.#socket?.send(JSON.stringify(frame))) throw new ChatError('network', 'The connection is down.');
    this.#used ||= 'content' in frame;
  }

  async #address(socket: ReconnectingWebSocket, isFallback: boolean): Promise<Address> {
    // The library still asks when it was closed during its wait.
    if (socket !== this.#socket) return { url: '', protocols: null };
    this.clientId = undefined;
    const wish = await this.owner.wish();
    const given = await this.options.socket?.();
    const url = socketUrl(given?.url ?? this.options.endpoint);
    if (wish && !isFallback && !this.refusesQuery && socket === this.#socket) {
      url.searchParams.set('clientId', (this.clientId = wish));
      this.#queryAttempts++;
    }
    return { url: url.href, protocols: given?.protocols ?? null };
  }

  #dropped(): void {
    const wasOpen = this.#opened;
    this.#opened = this.#used = false;
    this.clientId = undefined;
    if (wasOpen) this.owner.onClose();
  }

  #close(): void {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    socket.onopen = socket.onmessage = socket.onerror = socket.onclose = null;
    socket.close();
    this.#dropped();
  }
}
