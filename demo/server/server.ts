import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { createAgent } from './agent/agent.js';
import { createApp } from './app.js';
import type { OpenAIOptions } from './models/openai.js';
import { wfRoutes } from './wf/routes.js';

export interface ServerOptions {
  /** Default: any free port. */
  port?: number;
  /** A Bearer token that the API and the socket will ask for. */
  token?: string;
  /** Other origins whose pages may use the server. Default: none. */
  origins?: string[];
  /** An OpenAI-compatible model. Default: the scripted one. */
  model?: OpenAIOptions;
  /** Scales every scripted delay: 1 feels like a real model. Default: 0, no delays. */
  pace?: number;
}

export interface RunningServer {
  /** Such as `http://127.0.0.1:5173`. */
  url: string;
  /** The temporary folder that the tools work in. */
  workspace: string;
  /** Drops every client, ends every child process and removes the folder. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const { port = 0, token, origins = [], model, pace = 0 } = options;
  const agent = createAgent(pace, model);
  const status = new Hono().get('/status', (c) => c.json({ status: 'running', ...agent.providers.current }));
  const app = createApp([wfRoutes(agent), status], { token, origins });
  const http = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => http.close(resolve));
    http.closeAllConnections();
    await closed;
    await agent.processes.killAll();
    agent.workspace.remove();
  }

  try {
    await once(http.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    await close();
    throw error;
  }
  return { url: `http://127.0.0.1:${(http.address() as AddressInfo).port}`, workspace: agent.workspace.root, close };
}
