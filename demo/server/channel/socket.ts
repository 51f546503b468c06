import { once } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import { WebSocketServer } from 'ws';
import { checkCaller, checkToken, type Access } from '../access.js';
import { MAX_BYTES, Refusal } from '../refusal.js';
import { Connection, type Channel } from './connection.js';
import type { Send } from './frames.js';

const queryOf = ({ url = '' }: IncomingMessage): URLSearchParams => new URLSearchParams(url.split('?')[1]);

/** A browser cannot set a socket's headers, so the token is the subprotocol after `bearer`, or `?token=`. */
function tokenOf(request: IncomingMessage): string | null {
  return /^bearer, ?(.+)/.exec(request.headers['sec-websocket-protocol'] ?? '')?.[1] ?? queryOf(request).get('token');
}

const GOING_AWAY = 1001;

/** Serves the channel at /ws, and gives the function that drops its clients. */
export function serveChannel(http: Server, channel: Channel, { token, origins }: Access): () => Promise<unknown> {
  const sockets = new WebSocketServer({
    noServer: true,
    path: '/ws',
    maxPayload: MAX_BYTES,
    verifyClient({ req }, done) {
      try {
        checkCaller(req, origins);
        checkToken(tokenOf(req), token);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return done(false, error.status, error.message, { 'Content-Type': 'text/plain' });
      }
      done(true);
    },
  });

  http.on('upgrade', (request, stream, head) =>
    sockets.handleUpgrade(request, stream, head, (socket) => {
      const send: Send = (type, fields) => socket.send(JSON.stringify({ type, ...fields }));
      const connection = new Connection(channel, send, queryOf(request).get('clientId') ?? '');
      channel.connections.add(connection);
      socket.on('message', (data) => connection.receive(String(data)));
      socket.on('error', () => connection.stop()); // `ws` closes the socket itself, with the right code.
      socket.on('close', (code) => {
        connection.stop();
        connection.session.isAbandoned = code === GOING_AWAY && connection.session.events.length === 1;
        channel.connections.delete(connection);
      });
    }),
  );

  return () => {
    const runs = [...channel.connections].map(({ idle }) => idle);
    sockets.close();
    for (const socket of sockets.clients) socket.terminate();
    return Promise.all([once(sockets, 'close'), ...runs]);
  };
}
