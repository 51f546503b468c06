// The loopback server: a host page, the built files, and a back end that plays whichever reply it is handed.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { WIRES } from './wires.js';

const ADAPTERS = join(import.meta.dirname, '../dist');
const TYPES = { '.js': 'text/javascript', '.css': 'text/css' };
/** Whatever a peer tries, the page can reach this server only. */
const CSP = "default-src 'self' 'unsafe-inline' data: blob:";

export const json = (value) => (request, response) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));

export const startEvents = (response) =>
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });

/** Serves `body` as the page and the folder `widget` as `/widget/`. `routes` adds handlers by path. */
export async function serve({ widget, body, protocol = 'wf', routes = {} }) {
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">
    <body style="margin:0;font:14px/1.5 sans-serif">${body}`;
  const handlers = {
    '/': (request, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': CSP }).end(page),
    async '/stream'(request, response) {
      request.resume();
      startEvents(response);
      const write = (events) => response.write(events.join(''));
      await server.reply.play(WIRES[protocol], write, () => !response.destroyed);
      response.end();
    },
    ...routes,
  };

  async function sendFile(path, response) {
    const [, folder, file] = /^\/(widget|dist)\/(.+)/.exec(path) ?? [];
    const bytes = file && (await readFile(join(folder === 'widget' ? widget : ADAPTERS, file)).catch(() => undefined));
    if (!bytes) return response.writeHead(404).end();
    if (folder === 'widget') server.fetched.set(file, bytes);
    response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'text/plain' }).end(bytes);
  }

  const http = createServer((request, response) => {
    const url = new URL(request.url, server.url);
    if (handlers[url.pathname]) handlers[url.pathname](request, response, url);
    else sendFile(url.pathname, response);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const server = {
    url: `http://127.0.0.1:${http.address().port}/`,
    /** The `Reply` that answers the next message. */
    reply: undefined,
    /** The bytes of each of the widget's files that the page has asked for. */
    fetched: new Map(),
    close() {
      http.closeAllConnections();
      http.close();
    },
  };
  return server;
}
