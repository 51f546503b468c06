// Loopback channel servers that behave as the spec says (`spec`), or as the real `basic` and `extended` ones do.
// `channel-remote.ts` gives browser tests the same.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { answerRest, startingState } from './channel-rest.ts';

export const KINDS = ['spec', 'basic', 'extended'];

const TURN_INFO = { type: 'turn_info', turnCount: 1, maxTurns: 100, tokensUsed: 0, maxTokens: 200000 };
const status = (message, level = 'info') => ({ type: 'status', message, level });

/** The frames of a run that only says `text`. */
export const saying = (text) => [{ type: 'turn_start' }, { type: 'text', content: text }, { type: 'flush' }, TURN_INFO];

/** What a real server stores of a frame. */
function stored({ type, id, name, content, inputSummary }) {
  if (type === 'text' || type === 'thinking') return { type, content };
  if (type === 'chat') return { type: 'user_input', content };
  if (type === 'tool_use') return { type: 'tool_call', id, name, input: { summary: inputSummary } };
  if (type === 'tool_result') return { type, tool_use_id: id, content: `${content}`.slice(0, 1000) };
  return type === 'turn_info' && { type: 'stop', reason: 'stop' };
}

class Client {
  busy = false;
  /** Steps of a recorded run that wait for the client's next frame. */
  steps = [];

  constructor(server, socket) {
    Object.assign(this, { server, socket });
  }

  enter(id, type = 'connected', mode = 'normal') {
    const { provider, model } = this.server.state;
    this.session = this.server.session(id);
    const config = { cwd: '/srv/shop', provider, model, maxTurns: 100, maxContext: 200000 };
    this.send({ type, sessionId: this.session.id, mode, ...(type === 'connected' && { config }) });
  }

  /** Objects go as JSON, and strings and bytes as they are. */
  send(...frames) {
    for (const frame of frames) {
      const isRaw = typeof frame === 'string' || frame instanceof Uint8Array;
      if (!isRaw) this.store(frame);
      if (['turn_info', 'error', 'interrupt'].includes(frame.type)) this.busy = false;
      if (!this.disabled) this.socket.send(isRaw ? frame : JSON.stringify(frame));
    }
  }

  store(frame) {
    const isSpec = this.server.kind === 'spec';
    const event = isSpec ? !['connected', 'status', 'permission'].includes(frame.type) && frame : stored(frame);
    if (event) this.session?.events.push(event);
  }

  receive(frame) {
    const { server } = this;
    if (this.disabled) return;
    server.received.push(frame);
    if (frame.type === 'chat') {
      if (!frame.content?.trim() || (this.busy && server.kind === 'basic')) return;
      this.store(frame);
      this.busy = true;
      if (server.script.length) this.steps = server.script.splice(0);
      else if (!this.steps.length) return server.echo && this.send(...saying(`You said: ${frame.content}`));
    }
    if (this.steps[0]?.client?.type === frame.type) {
      this.steps.shift();
      while (this.steps[0]?.server) this.send(this.steps.shift().server);
    } else if (!server.silent) this.send(...(this.command(frame) ?? []));
  }

  command({ type, mode, sessionId, toTurnId, provider, model }) {
    const { kind, state, sessions } = this.server;
    if (type === 'stop' && kind === 'spec' && this.busy) return [{ type: 'interrupt' }];
    if (kind !== 'extended') return type === 'set_mode' ? [status(`Mode: ${mode}`)] : [];
    const refuse = (message) => [{ type: 'error', message }];
    switch (type) {
      case 'set_mode':
        return this.enter(undefined, 'session_switched', mode);
      case 'switch_session':
        if (sessionId === this.session.id) return [status('Already in this session')];
        return sessions.has(sessionId) ? this.enter(sessionId, 'session_switched') : refuse('No such session');
      case 'rollback':
        if (!state.turns.includes(toTurnId)) return refuse(`No turn ${toTurnId}`);
        state.turns = state.turns.filter((turn) => turn < toTurnId);
        return [status(`Rolled back to turn ${toTurnId}`, 'success')];
      case 'switch_provider':
      case 'switch_model':
        if (provider === 'unknown' || model === 'unknown') return refuse('Not available');
        Object.assign(state, type === 'switch_model' ? { model } : { provider });
        return [{ type: 'model_status', provider: state.provider, model: state.model }];
    }
  }
}

let sessionCount = 0;

/** Each option is also a property, which a test can change at any time. */
export class ChannelServer {
  kind = 'extended';
  /** `on`, `off` (404), `html`, `blocked` (the connection is cut) or `hang`. */
  rest = 'on';
  /** REST answers wait for this promise. */
  restGate;
  /** The Bearer token that REST needs. */
  token;
  /** Where the spec's `offset` counts from, `oldest` or `newest`, and the most that it gives at once. */
  paging = 'oldest';
  maxLimit = Infinity;
  /** Answers each message with "You said: …". Without it, the test calls `send`. */
  echo = true;
  /** Answers no command. */
  silent = false;
  /** Sent in place of `connected`. */
  startupError;
  /** The session that every new socket gets, if it is always the same. */
  fixedSession;
  /** The `{client}` and `{server}` steps of a recorded run, played from the next message on. */
  script = [];

  state = startingState();
  sessions = new Map();
  sockets = new Set();
  /** What it was sent: frames, REST requests, and the URL and subprotocol of each attempt to connect. */
  received = [];
  requests = [];
  attempts = [];
  mostSockets = 0;
  port = 0;
  #http;

  constructor(options) {
    // Real servers send no CORS headers. Pass `cors: true` to reach their REST from a test page.
    Object.assign(this, { cors: options.kind === 'spec' }, options);
  }

  get url() {
    return `ws://127.0.0.1:${this.port}/ws`;
  }

  /** The session with this id, made if need be. `events` replace its own. */
  session(id = `webui-${++sessionCount}`, events) {
    const start = this.kind === 'spec' ? [] : [{ type: 'session_start', session_id: id }];
    if (!this.sessions.has(id)) this.sessions.set(id, { id, createdAt: new Date().toISOString(), events: start });
    return Object.assign(this.sessions.get(id), events && { events });
  }

  newest() {
    return [...this.sockets].at(-1);
  }

  send(...frames) {
    this.newest().send(...frames);
  }

  /** Cuts every socket, and goes on listening. */
  drop() {
    for (const { socket } of this.sockets) socket.terminate();
    this.sockets.clear();
  }

  /** Listens, on the same port as before if there was one. Sessions outlive `close`, as they do on disk. */
  async start() {
    const upgrades = new WebSocketServer({ noServer: true });
    this.#http = createServer((request, response) => answerRest(this, request, response));
    this.#http.on('upgrade', (request, stream, head) => {
      this.attempts.push({ url: request.url, protocols: request.headers['sec-websocket-protocol'] });
      if (this.kind === 'basic' && request.url !== '/ws') return stream.destroy();
      upgrades.handleUpgrade(request, stream, head, (socket) => this.#accept(socket, new URL(request.url, this.url)));
    });
    await once(this.#http.listen(this.port, '127.0.0.1'), 'listening');
    this.port = this.#http.address().port;
    return this;
  }

  close() {
    this.drop();
    this.#http.close();
    this.#http.closeAllConnections();
  }

  #accept(socket, { searchParams }) {
    const client = new Client(this, socket);
    const wished = (this.kind === 'extended' && searchParams.get('clientId')) || undefined;
    for (const other of this.sockets) other.disabled ||= !!wished && other.id === wished;
    this.mostSockets = Math.max(this.mostSockets, this.sockets.add(client).size);
    socket.on('close', () => this.sockets.delete(client));
    socket.on('error', () => socket.terminate());
    socket.on('message', (data) => client.receive(JSON.parse(data)));
    if (this.startupError) return client.send({ type: 'error', message: this.startupError });
    client.enter(wished ?? this.fixedSession);
    client.id = client.session.id;
  }
}

export const startChannelServer = (options = {}) => new ChannelServer(options).start();
