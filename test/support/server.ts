// A real loopback HTTP server whose every answer the test writes. `remote-server.ts` gives browser tests the same.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Exchanges } from './exchanges.ts';

/** As real `wf:` servers do, it allows other origins no headers but these. */
const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'Content-Type, Authorization' };

export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Calls `onRequest(request, response)`, with `response` as a function of `(method, ...args)`. */
export async function serveByHand(onRequest, onClose) {
  let count = 0;
  const server = createServer(async (incoming, outgoing) => {
    if (incoming.method === 'OPTIONS') return outgoing.writeHead(204, CORS).end();
    const id = count++;
    outgoing.on('close', () => onClose(id));
    const { method, url, headers } = incoming;
    const actions = {
      head: (status, more) => outgoing.writeHead(status, { ...CORS, ...more }).flushHeaders(),
      write: (data) => outgoing.write(typeof data === 'string' ? data : Uint8Array.from(data)),
      end: () => outgoing.end(),
      cut: () => outgoing.socket?.destroySoon(),
    };
    const body = await text(incoming).catch(() => '');
    onRequest({ id, method, url, headers, body }, (action, ...args) => actions[action](...args));
  });
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: await listen(server), close };
}

export async function startServer() {
  const exchanges = new Exchanges();
  const { url, close } = await serveByHand(exchanges.add, exchanges.markClosed);
  return Object.assign(exchanges, { url, close });
}
