// A host's site, for tests of the built files: the test's own pages, in front of the reference server.
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { after, afterEach, before } from 'node:test';
import { startServer } from '../../demo/server/server.ts';
import { launch, openPage } from '../support/page.ts';
import { listen } from '../support/server.ts';

export const SCRIPT = '<script type="module" src="/dist/browser/wf-chat.js"></script>';

export const STRICT_CSP =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; require-trusted-types-for 'script'";

const HEAD = '<meta name="viewport" content="width=device-width"><title>Host</title>';

/**
 * Serves `body` at every path that ends in `/`. `routes` answer before the reference server does, and one that returns
 * `false` passes the request on.
 */
async function serveSite(behind, body, { headers, routes = [], html = 'lang="en"' }) {
  const requests = [];
  const { hostname, port, host } = new URL(behind.url);
  const asOwn = (incoming) => ({ ...incoming.headers, host, origin: behind.url });
  const server = createServer((incoming, outgoing) => {
    const { url, method } = incoming;
    requests.push(url);
    if (url === '/favicon.ico') return outgoing.writeHead(204).end();
    if (url.endsWith('/')) {
      outgoing.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers });
      return outgoing.end(`<!doctype html><html ${html}>${HEAD}${body}</html>`);
    }
    if (routes.some(([pattern, answer]) => pattern.test(url) && answer(outgoing) !== false)) return;
    const forwarded = request({ hostname, port, path: url, method, headers: asOwn(incoming) }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, { ...answer.headers, 'access-control-allow-origin': '*' })),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  server.on('upgrade', (incoming, socket) => {
    const lines = Object.entries(asOwn(incoming)).map(([name, value]) => `${name}: ${value}\r\n`);
    const upstream = connect(port, hostname);
    upstream.write(`GET ${incoming.url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    for (const [from, to] of [
      [socket, upstream],
      [upstream, socket],
    ])
      from.on('error', () => to.destroy()).pipe(to);
  });
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: await listen(server), requests, close };
}

export const file = (type, text) => (outgoing) => outgoing.writeHead(200, { 'content-type': type }).end(text);

export const missing = (outgoing) => outgoing.writeHead(404).end();

/** Starts a browser and the reference server for a test file. What a test opens closes after it. */
export function useSites() {
  let browser, behind;
  const closers = [];
  before(async () => ([browser, behind] = await Promise.all([launch(), startServer()])));
  afterEach(() => Promise.all(closers.splice(0).map((close) => close())));
  after(() => Promise.all([browser.close(), behind.close()]));

  async function serve(body, options = {}) {
    const site = await serveSite(behind, body, options);
    closers.push(site.close);
    return site;
  }

  /** A page on a new site. `prepare(page)` runs before it loads. */
  async function open(body, { viewport, hostname = '127.0.0.1', path = '/', prepare, ...options } = {}) {
    const site = await serve(body, options);
    const page = await openPage(browser, viewport);
    closers.push(() => page.browserContext().close());
    await prepare?.(page);
    await page.goto(site.url.replace('127.0.0.1', hostname) + path);
    return Object.assign(page, { site });
  }

  return { serve, open };
}

/** The accessible name of what has the focus, or its id in the page. */
export const focusedName = (page) =>
  page.evaluate(() => {
    let element = document.activeElement;
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element.ariaLabel || element.id || element.localName;
  });
