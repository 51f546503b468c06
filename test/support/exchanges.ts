import { until } from './until.ts';

export const frame = (name, data) => `${name ? `event: ${name}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

/** One request, held open until the test answers it. */
class Exchange {
  closed = false;
  #act;
  #started = false;

  constructor(request, act) {
    Object.assign(this, request);
    this.#act = act;
  }

  get json() {
    return JSON.parse(this.body);
  }

  head(status = 200, headers = { 'content-type': 'text/event-stream' }) {
    if (!this.#started) this.#act('head', status, headers);
    this.#started = true;
    return this;
  }

  /** Writes a string or bytes, starting an event stream if nothing has been sent. */
  write(data) {
    this.head().#act('write', typeof data === 'string' ? data : [...data]);
    return this;
  }

  event(name, data = {}) {
    return this.write(frame(name, data));
  }

  end() {
    this.head().#act('end');
  }

  /** Drops the connection with no orderly end. */
  cut() {
    this.#act('cut');
  }

  reply(status = 200, body = '', headers = {}) {
    const isText = typeof body === 'string';
    this.head(status, { 'content-type': isText ? 'text/plain' : 'application/json', ...headers });
    this.write(isText ? body : JSON.stringify(body)).end();
  }

  /** A whole `wf:` reply of this text. */
  answer(text) {
    this.event('wf:message_start').event('wf:token', { text }).event('wf:done', { content: text }).end();
  }
}

/** The requests that a server has received, in order. */
export class Exchanges {
  requests = [];
  #taken = new Set();

  add = (request, act) => this.requests.push(new Exchange(request, act));

  markClosed = (id) => Object.assign(this.requests.find((request) => request.id === id) ?? {}, { closed: true });

  to(path) {
    return this.requests.filter((request) => request.url.endsWith(path));
  }

  /** The next request, to a URL that ends in `path`, that no earlier call returned. */
  async next(path = '') {
    const request = await until(() => this.to(path).find((other) => !this.#taken.has(other)), `a request to ${path}`);
    this.#taken.add(request);
    return request;
  }
}
