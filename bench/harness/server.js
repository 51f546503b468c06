// The loopback server: a host page, the built files, and a back end that plays whichever reply it is handed.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { WebSocketServer } from 'ws';
import { frame, WIRES } from './wires.js';

const ADAPTERS = join(import.meta.dirname, '../dist');
const TYPES = { '.js': 'text/javascript', '.css': 'text/css' };
/** Whatever a peer tries, the page can reach this server only. */
const CSP = "default-src 'self' 'unsafe-inline' data: blob:";

export const SESSION = 'current';

/** A route that answers with what `answer` makes of the request's URL. */
export const json = (answer) => (request, response, url) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer(url)));

export const startEvents = (response) =>
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });

/**
 * Serves `body` as the page, the folder `widget` as `/widget/`, and the agent at `/stream`, by HTTP or WebSocket.
 * `routes` adds handlers by path, `onFrame` replaces the answer to the socket's frames, and `gzip` compresses the files.
 */
export async function serve({ widget, body, protocol = 'wf', routes, onFrame, gzip = false }) {
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">
    <body style="margin:0;font:14px/1.5 sans-serif">${body}`;
  const handlers = {
    '/': (request, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': CSP }).end(page),
    '/stream': playAsEvents,
    '/approve': json(takeDecision),
    '/api/sessions': json(() => [{ id: SESSION, createdAt: new Date(), updatedAt: new Date() }]),
    '/api/sessions/:id/events': json(() => []),
    ...routes,
  };

  async function playAsEvents(request, response) {
    request.resume();
    startEvents(response);
    const write = (events) => response.write(events.join(''));
    await server.reply.play(WIRES[protocol], write, () => !response.destroyed);
    response.end();
  }

  function takeDecision() {
    server.reply.decide();
    return { ok: true };
  }

  function playOnSocket(socket, { type }) {
    const write = (frames) => frames.forEach((frame) => socket.send(frame));
    if (type === 'chat') server.reply.play(WIRES.channel, write, () => socket.readyState === socket.OPEN);
    if (type === 'permission') takeDecision();
  }

  async function sendFile(request, response, { pathname }) {
    await server.filesHeldUntil;
    const [, folder, file] = /^\/(widget|dist)\/(.+)/.exec(pathname) ?? [];
    const bytes = file && (await readFile(join(folder === 'widget' ? widget : ADAPTERS, file)).catch(() => undefined));
    if (!bytes) return response.writeHead(404).end();
    if (folder === 'widget') server.fetched.set(file, bytes);
    response.setHeader('content-type', TYPES[extname(file)] ?? 'text/plain');
    if (gzip) response.setHeader('content-encoding', 'gzip');
    response.end(gzip ? gzipSync(bytes, { level: 9 }) : bytes);
  }

  const http = createServer((request, response) => {
    const url = new URL(request.url, server.url);
    const route = url.pathname.replace(/(?<=\/sessions\/)[^/]+/, ':id');
    (handlers[route] ?? sendFile)(request, response, url);
  });
  const sockets = new WebSocketServer({ server: http }).on('connection', (socket) => {
    socket.on('message', (message) => (onFrame ?? playOnSocket)(socket, JSON.parse(message)));
    socket.send(frame('connected', { sessionId: SESSION, mode: 'normal' }));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');

  const server = {
    url: `http://127.0.0.1:${http.address().port}/`,
    protocol,
    sockets: sockets.clients,
    /** The `Reply`, `Script` or `Conversation` that answers the next message. */
    reply: undefined,
    /** The bytes of each of the widget's files that the page has been given. */
    fetched: new Map(),
    /** A promise that requests for files wait for. */
    filesHeldUntil: undefined,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      http.closeAllConnections();
      http.close();
    },
  };
  return server;
}
