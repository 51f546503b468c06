import { ChatError } from './chat-error.js';
import type { Connection, Link, Transport } from './transport.js';

/** One attempt to reach a transport, and the connection that came of it. Once it is closed, nothing gets through. */
export class ConnectionAttempt {
  readonly ready: Promise<Connection>;
  connection?: Connection;
  hasFailed = false;
  readonly #abort = new AbortController();

  /** It waits for `loading` first, since a transport may need the saved session or history to connect. */
  constructor(transport: Transport | undefined, link: Omit<Link, 'signal'>, loading?: Promise<void>) {
    this.ready = this.#open(transport, link, loading);
  }

  get isClosed(): boolean {
    return this.#abort.signal.aborted;
  }

  close(): void {
    this.#abort.abort();
  }

  async #open(
    transport: Transport | undefined,
    link: Omit<Link, 'signal'>,
    loading?: Promise<void>,
  ): Promise<Connection> {
    const { signal } = this.#abort;
    try {
      if (loading) await loading;
      signal.throwIfAborted();
      if (!transport) throw new ChatError('setup', 'No endpoint is set: add endpoint="/api/chat" to the tag.');
      this.connection = await transport.connect({
        signal,
        getSnapshot: link.getSnapshot,
        emit(event) {
          if (!signal.aborted) link.emit(event);
        },
        expose(...event) {
          if (!signal.aborted) link.expose(...event);
        },
      });
      return this.connection;
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }
}
