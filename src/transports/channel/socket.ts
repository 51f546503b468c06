import ReconnectingWebSocket, { ErrorEvent } from 'partysocket/ws';
import { ChatError } from '../../core/chat-error.js';
import { socketUrl, type ChannelOptions } from './options.js';

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 8000;
const DELAY_GROWTH = 1.3;
/** The share by which the first delay varies, so that a restarted server's clients do not all return at once. */
const JITTER = 0.25;
const CONNECT_TIMEOUT_MS = 10_000;

const withJitter = (ms: number): number => ms * (1 - JITTER + Math.random() * 2 * JITTER);

interface Address {
  readonly url: string;
  readonly protocols: string | string[] | null;
}

export interface SocketOwner {
  /** The session that the next attempt should resume. */
  sessionToResume(): Promise<string | undefined>;
  onMessage(data: unknown): void;
  onClose(): void;
  /** No attempt could even be made, for a reason that the page's developer must fix. */
  onSetupError(error: ChatError): void;
}

/** One socket at a time, opened again whenever it closes. It never buffers, so nothing is sent late or twice. */
export class Socket {
  /** The current attempt asked for this session in its URL. */
  clientId?: string;
  /** The server is known to refuse a query string. */
  refusesQuery = false;
  #socket?: ReconnectingWebSocket;
  #isOpen = false;
  #acceptedQuery = false;
  #queryAttempts = 0;
  /** A message of the visitor's has gone out on this socket. */
  #hasSentMessage = false;

  constructor(
    private readonly options: ChannelOptions,
    private readonly owner: SocketOwner,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.#close());
    const reconnect = (): void => {
      if (!this.#isOpen) this.open();
    };
    // Node has no such event.
    globalThis.addEventListener?.('online', reconnect, { signal });
  }

  /** Connects now, in place of any socket or wait. */
  open(): void {
    this.#close();
    if (this.signal.aborted) return;
    const omitQuery = (): boolean => !!this.clientId && !this.#acceptedQuery && this.#queryAttempts > 1;
    let address: Promise<Address>;
    // The library asks for the URL and then for the protocols, in one go.
    const url = async (): Promise<string> => {
      address = this.#address(socket, omitQuery());
      return (await address).url;
    };
    const protocols = async (): Promise<Address['protocols']> => (await address).protocols;
    const socket: ReconnectingWebSocket = new ReconnectingWebSocket(url, protocols, {
      maxEnqueuedMessages: 0,
      connectionTimeout: CONNECT_TIMEOUT_MS,
      minReconnectionDelay: withJitter(FIRST_DELAY_MS),
      reconnectionDelayGrowFactor: DELAY_GROWTH,
      // A refused query looks just like a server that is down, so from the second failure on, each is followed at
      // once by an attempt without it.
      get maxReconnectionDelay() {
        return omitQuery() ? 0 : LONGEST_DELAY_MS;
      },
    });
    this.#socket = socket;
    socket.onopen = () => {
      this.#isOpen = true;
      if (this.clientId) this.#acceptedQuery = true;
    };
    socket.onmessage = ({ data }) => this.owner.onMessage(data);
    socket.onerror = (event) => {
      if (event instanceof ErrorEvent && event.message !== 'TIMEOUT') {
        this.owner.onSetupError(new ChatError('setup', `The socket could not be opened: ${event.message}`));
      }
    };
    socket.onclose = () => {
      if (!this.#isOpen) return;
      // A socket that carried a message was working, so it reconnects with no backoff.
      if (this.#hasSentMessage) return this.open();
      this.#markClosed();
    };
  }

  write(frame: object): void {
    const wasSent = this.#socket?.send(JSON.stringify(frame));
    if (!wasSent) throw new ChatError('network', 'The connection is down.');
    if ('content' in frame) this.#hasSentMessage = true;
  }

  async #address(socket: ReconnectingWebSocket, omitQuery: boolean): Promise<Address> {
    // The library still asks when it was closed during its wait.
    if (socket !== this.#socket) return { url: '', protocols: null };
    this.clientId = undefined;
    const session = await this.owner.sessionToResume();
    const given = await this.options.socket?.();
    const url = socketUrl(given?.url ?? this.options.endpoint);
    if (session && !omitQuery && !this.refusesQuery && socket === this.#socket) {
      this.clientId = session;
      url.searchParams.set('clientId', session);
      this.#queryAttempts++;
    }
    return { url: url.href, protocols: given?.protocols ?? null };
  }

  #markClosed(): void {
    const wasOpen = this.#isOpen;
    this.#isOpen = false;
    this.#hasSentMessage = false;
    this.clientId = undefined;
    if (wasOpen) this.owner.onClose();
  }

  #close(): void {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    socket.onopen = null;
    socket.onmessage = null;
    socket.onerror = null;
    socket.onclose = null;
    socket.close();
    this.#markClosed();
  }
}
