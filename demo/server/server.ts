import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { createAgent } from './agent/agent.js';
import { createApp } from './app.js';
import type { Channel } from './channel/connection.js';
import type { Session } from './channel/session.js';
import { serveChannel } from './channel/socket.js';
import { agentRoutes } from './console/agent-routes.js';
import { projectRoutes } from './console/project-routes.js';
import { sessionRoutes } from './console/session-routes.js';
import type { OpenAIOptions } from './models/openai.js';
import { Workflows } from './project/workflows.js';
import { KeptRuns } from './wf/kept-runs.js';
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
  /** An earlier server's `sessions`, to carry on with after a restart. Default: none. */
  sessions?: Map<string, Session>;
}

export interface RunningServer {
  /** Such as `http://127.0.0.1:5173`. */
  url: string;
  /** The temporary folder that the tools work in. */
  workspace: string;
  sessions: Map<string, Session>;
  /** Drops every client, ends every child process and removes the folder. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const { port = 0, token, origins = [], model, pace = 0, sessions = new Map() } = options;
  const agent = createAgent(pace, model);
  const workflows = new Workflows(agent);
  const channel: Channel = { agent, workflows, sessions, connections: new Set() };
  const keptRuns = new KeptRuns();
  const routes = [
    wfRoutes(agent, keptRuns),
    sessionRoutes(channel),
    agentRoutes(channel),
    projectRoutes(agent, workflows),
  ];
  const app = createApp(routes, { token, origins });
  const http = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const closeSockets = serveChannel(http, channel, { token, origins });

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => http.close(resolve));
    http.closeAllConnections();
    keptRuns.dropAll();
    workflows.stop();
    await Promise.all([closed, closeSockets()]);
    await agent.processes.killAll();
    agent.workspace.remove();
  }

  try {
    await once(http.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    await close();
    throw error;
  }
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return { url, workspace: agent.workspace.root, sessions, close };
}
