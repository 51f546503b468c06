import { ChatError } from './chat-error.js';
import type { Connection, Link, Transport } from './transport.js';

/** One attempt to reach a transport, and the connection that came of it. Once aborted, nothing gets through. */
export interface Line {
  readonly abort: AbortController;
  readonly ready: Promise<Connection>;
  connection?: Connection;
}

interface Owner extends Pick<Link, 'getSnapshot'> {
  readonly transport?: Transport;
  beforeConnect?(): Promise<unknown>;
}

export function openLine(owner: Owner, emit: Link['emit'], expose: Link['expose']): Line {
  const abort = new AbortController();
  const { signal } = abort;
  const open = async (): Promise<Connection> => {
    if (owner.beforeConnect) {
      await owner.beforeConnect();
      signal.throwIfAborted();
    }
    if (!owner.transport) throw new ChatError('setup', 'No endpoint is set: add endpoint="/api/chat" to the tag.');
    const connection = await owner.transport.connect({
      signal,
      getSnapshot: owner.getSnapshot,
      emit: (event) => signal.aborted || emit(event),
      expose: (...event) => signal.aborted || expose(...event),
    });
    return (line.connection = connection);
  };
  const line: Line = { abort, ready: open() };
  return line;
}
