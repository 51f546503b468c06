import { wfTransport } from '../../../src/headless.ts';
import { watched } from '../../support/headless.ts';
import { startServer } from '../../support/server.ts';

export async function connected(t, options = {}) {
  const server = await startServer();
  t.after(server.close);
  return { server, chat: watched(wfTransport({ endpoint: `${server.url}/api/chat`, ...options })) };
}

/** A chat that has sent "Hi", and the request that is waiting for its answer. */
export async function asked(t, options = {}) {
  const { server, chat } = await connected(t, options);
  chat.send('Hi');
  return { server, chat, request: await server.next('/chat') };
}

export const errorOf = ({ parts }) => parts.find(({ type }) => type === 'error');

export const typesOf = ({ parts }) => parts.map(({ type }) => type);
