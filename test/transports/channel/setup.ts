import { readFileSync } from 'node:fs';
import { WebSocket } from 'ws';
import { channelTransport } from '../../../src/headless.ts';
import { startChannelServer } from '../../support/channel-server.ts';
import { watched } from '../../support/headless.ts';
import { until } from '../../support/until.ts';

globalThis.WebSocket = WebSocket;

export const recorded = (name) =>
  readFileSync(`test/runs/channel/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function outlinePart(part) {
  if (part.type === 'tool') return `${part.name}: ${part.state}`;
  if (part.type === 'error') return `error: ${part.code}`;
  return part.type === 'text' ? part.text : `${part.type}: ${part.code ?? part.text ?? part.name}`;
}

/** A message as its parts, in short. */
export const outline = (message) => message.parts.map(outlinePart);

export async function serve(t, options) {
  const server = await startChannelServer(options);
  t.after(() => server.close());
  return server;
}

/** A chat that is connecting to `server`, on the saved `conversation` if there is one. */
export function join(t, server, options = {}, conversation = undefined) {
  const chat = watched(channelTransport({ endpoint: server.url, ...options }));
  t.after(() => chat.disconnect());
  if (conversation) chat.open(conversation);
  chat.connect();
  const state = chat.getSnapshot;
  return Object.assign(chat, {
    is: (connection) => until(() => state().connection === connection, `the connection to be ${connection}`),
    transcript: () => state().messages.map((message) => outline(message).join(' | ')),
    /** Sends a message and waits until the server has it. */
    async say(text, attachments) {
      const count = server.received.length;
      chat.send(text, attachments);
      await until(() => server.received.length > count, 'the message to arrive');
    },
    /** Has the server send frames, and waits until they have come. */
    async get(...frames) {
      const count = chat.heard('event').length + frames.length;
      server.send(...frames);
      await until(() => chat.heard('event').length >= count, 'the frames to arrive');
    },
  });
}

export async function connected(t, serverOptions, options) {
  const server = await serve(t, serverOptions);
  const chat = join(t, server, options);
  await chat.is('open');
  return { server, chat };
}

export const START = { type: 'turn_start' };
export const FLUSH = { type: 'flush' };
export const END = { type: 'turn_info', turnCount: 1 };
export const text = (content) => ({ type: 'text', content });
export const thinking = (content) => ({ type: 'thinking', content });
export const use = (id, name) => ({ type: 'tool_use', id, name, inputSummary: '' });
export const result = (id, content) => ({ type: 'tool_result', id, content, isError: false });
export const status = (message, level = 'info') => ({ type: 'status', message, level });
