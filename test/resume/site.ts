// A site in front of the reference server, whose model says only what a test tells it to.
import { existsSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { after, before } from 'node:test';
import { startServer } from '../../demo/server/server.ts';
import { SCRIPT } from '../host-page/site.ts';
import { launch, named, openPage } from '../support/page.ts';
import { listen } from '../support/server.ts';
import { until } from '../support/until.ts';

async function serve(t, listener) {
  const server = createServer(listener);
  t.after(() => server.close().closeAllConnections());
  return listen(server);
}

/** An OpenAI-compatible model. Each of its `calls` stays open until the test ends it. */
async function serveModel(t) {
  const calls = [];
  const baseURL = await serve(t, async (incoming, outgoing) => {
    const { messages } = JSON.parse(await readText(incoming));
    outgoing.writeHead(200, { 'content-type': 'text/event-stream' });
    const send = (delta, finish_reason = null) =>
      outgoing.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    const call = {
      messages,
      isAborted: false,
      say: (content) => send({ content }),
      finish(content, reason = 'stop') {
        send({ content }, reason);
        outgoing.end('data: [DONE]\n\n');
      },
      askToWrite() {
        const write = { name: 'write_file', arguments: JSON.stringify({ path: 'notes.md', content: 'Tea' }) };
        send({ tool_calls: [{ index: 0, id: 'call-1', type: 'function', function: write }] });
        call.finish('', 'tool_calls');
      },
    };
    outgoing.on('close', () => (call.isAborted = !outgoing.writableEnded));
    calls.push(call);
  });
  return { baseURL, calls };
}

/**
 * Every path that ends in `/` is a page with a chat that has `site.attributes`, except `/away/`, which has none.
 * `routes` answer before the reference server does.
 */
async function serveSite(t, attributes, { headers, routes = [], script = SCRIPT }) {
  const { baseURL, calls } = await serveModel(t);
  const behind = await startServer({ model: { baseURL, name: 'stand-in' } });
  t.after(behind.close);
  const { hostname, port, host } = new URL(behind.url);
  const requests = [];
  const site = {
    attributes,
    script,
    calls,
    requests,
    call: (index) => until(() => calls[index], `call ${index} to the model`),
    /** The API requests whose path ends in `/last`. */
    received: (last) => requests.filter(({ url }) => url.endsWith(`/${last}`)),
    hasWritten: () => existsSync(join(behind.workspace, 'notes.md')),
    dropConnections: () => requests.forEach((one) => one.drop()),
  };

  site.url = await serve(t, async (incoming, outgoing) => {
    const { url, method } = incoming;
    const route = routes.find(([pattern]) => pattern.test(url));
    if (route) return route[1](outgoing, incoming);
    if (url.endsWith('/')) {
      const chat = url === '/away/' ? '' : `${site.script}<wf-chat endpoint="/api/chat" ${site.attributes}></wf-chat>`;
      outgoing.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers });
      return outgoing.end(`<!doctype html><title>Host</title><a href="/next/">Next</a>${chat}`);
    }
    if (url === '/favicon.ico') return outgoing.writeHead(204).end();
    const body = await readText(incoming);
    const record = { url, headers: incoming.headers, body: body && JSON.parse(body), isOpen: true };
    record.drop = () => record.isOpen && outgoing.destroy();
    if (url.startsWith('/api/')) requests.push(record);
    const asOwn = { ...incoming.headers, host, origin: behind.url };
    const forwarded = request({ hostname, port, path: url, method, headers: asOwn }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, { ...answer.headers, 'access-control-allow-origin': '*' }));
    });
    forwarded.on('error', () => outgoing.destroy()).end(body);
    outgoing.on('close', () => {
      record.isOpen = false;
      forwarded.destroy();
    });
  });
  return site;
}

/** Starts a browser for a test file. Gives the way to open a page on a new site, for the length of test `t`. */
export function useBrowser() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());

  return async function open(t, attributes, { hostname = '127.0.0.1', prepare, ...options } = {}) {
    const page = await openPage(browser);
    t.after(() => page.browserContext().close());
    const site = await serveSite(t, attributes, options);
    await prepare?.(page, site);
    await page.goto(`${site.url.replace('127.0.0.1', hostname)}/`);
    return { page, site };
  };
}

export async function secondTab(page) {
  const tab = await page.browserContext().newPage();
  await tab.goto(page.url());
  return tab;
}

export const stateOf = (page) =>
  page.$eval('wf-chat', (chat) => JSON.parse(JSON.stringify(chat.controller.getSnapshot())));

export const send = (page, text) => page.$eval('wf-chat', (chat, text) => chat.send(text), text);

export async function press(page, name) {
  await page.bringToFront();
  await named(page, 'button', name).click();
}

export async function hasButton(page, name) {
  // A hidden tab never answers a query by role.
  await page.bringToFront();
  return !!(await page.$(`::-p-aria([name="${name}"][role="button"])`));
}

/** A message's text, with each call and error in brackets. */
function summaryOf({ parts }) {
  const summaries = { text: (part) => part.text, tool: (part) => `[${part.state}]`, error: (part) => `[${part.code}]` };
  return parts.map((part) => summaries[part.type]?.(part) ?? '').join('');
}

/** Waits for the reply under way to read `text`. */
export async function streams(page, text) {
  await until(async () => summaryOf((await stateOf(page)).live ?? { parts: [] }) === text, `a live "${text}"`);
}

/** The messages, once no run is under way. */
export async function transcript(page) {
  const isSettled = ({ live, isLoading, messages }) => !live && !isLoading && messages.length > 0;
  await until(async () => isSettled(await stateOf(page)), 'the run to end');
  return (await stateOf(page)).messages.map(summaryOf);
}

/** Sends "Hi", and gives the model's call once "Half" of its reply shows. */
export async function startReply(page, site) {
  const index = site.calls.length;
  await send(page, 'Hi');
  const call = await site.call(index);
  call.say('Half');
  await streams(page, 'Half');
  return call;
}

export async function openApproval(page, site) {
  await send(page, 'Write');
  (await site.call(0)).askToWrite();
  await named(page, 'button', 'Approve').wait();
}

/** Presses Approve until the card, which ignores a click for a moment after it appears, has taken it. */
export async function approve(page) {
  await until(async () => {
    const { live } = await stateOf(page);
    if (live && !live.parts.some((part) => part.approval?.status === 'open') && live.parts.length) return true;
    if (await hasButton(page, 'Approve')) await press(page, 'Approve');
  }, 'the approval to be taken');
}
