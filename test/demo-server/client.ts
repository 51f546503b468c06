import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { WebSocket } from 'ws';
import { startServer } from '../../demo/server/server.ts';
import { until } from '../support/until.ts';

/** Frames as they arrive. `next` waits for the first of a type that it has not yet passed. */
function inbox() {
  const frames = [];
  let read = 0;
  return {
    frames,
    all: (type) => frames.filter((frame) => frame.type === type),
    async next(...types) {
      const found = () => frames.findIndex((frame, index) => index >= read && types.includes(frame.type)) + 1;
      read = await until(found, `a frame of type ${types.join(' or ')}`);
      return frames[read - 1];
    },
  };
}

/** A reference server that lasts as long as test `t`, and plain clients for it. */
export async function serve(t, options?) {
  const server = await startServer(options);
  t.after(server.close);

  const request = (method, path, body?, init?) =>
    fetch(`${server.url}/api${path}`, {
      method,
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      ...init,
    });
  const json = async (method, path, body?) => (await request(method, path, body)).json();

  async function startRun(content, { id, ...init } = {}) {
    return readRun(await request('POST', '/chat', { id, messages: [{ role: 'user', content }] }, init));
  }

  function readRun(response) {
    const run = inbox();
    const events = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    const write = ({ event, data }) => void run.frames.push({ ...JSON.parse(data), type: event.replace('wf:', '') });
    const ended = events.pipeTo(new WritableStream({ write })).catch(() => 'cut off');
    const text = () => run.all('token').reduce((all, token) => all + token.text, '');
    return { ...run, ended, text };
  }

  async function connect(query = '', protocols?, socketOptions?) {
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws${query}`, protocols, socketOptions);
    const box = inbox();
    socket.on('message', (data) => box.frames.push(JSON.parse(String(data))));
    await once(socket, 'open');
    const connected = await box.next('connected');
    const send = (type, fields?) => socket.send(JSON.stringify({ type, ...fields }));
    const text = () => box.all('text').reduce((all, frame) => all + frame.content, '');
    /** Sends a message, answers its permission if given an answer, and waits for the end. */
    async function chat(content, result?) {
      send('chat', { content });
      if (result) send('permission', (await box.next('permission')) && { result });
      return box.next('turn_info', 'error');
    }
    return { ...box, socket, connected, id: connected.sessionId, send, text, chat };
  }

  return {
    ...server,
    request,
    connect,
    startRun,
    readRun,
    get: (path) => json('GET', path),
    post: (path, body?) => json('POST', path, body),
    configure: (changes) => json('PATCH', '/config', changes),
    async run(content) {
      const run = await startRun(content);
      await run.ended;
      return run;
    },
    /** A file of the workspace, or undefined. */
    file(path) {
      const file = join(server.workspace, path);
      return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
    },
  };
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
