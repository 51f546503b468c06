import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addSession } from '../../demo/server/channel/session.ts';
import { startServer } from '../../demo/server/server.ts';

/** Runs reference back ends for browser tests, and lets a test look behind their routes. */
export function referencePlugin() {
  const servers = new Map();
  const actions = {
    close: (server) => servers.delete(server.url) && server.close(),
    file: ({ workspace }, path) => existsSync(join(workspace, path)) && readFileSync(join(workspace, path), 'utf8'),
    sessions: ({ sessions }) => [...sessions.values()].map(({ id, mode, events }) => ({ id, mode, events })),
    seed({ sessions }, events) {
      const session = addSession(sessions);
      for (const { type, ...fields } of events) session.store(type, fields);
      return session.id;
    },
    isAlive(_, pid) {
      try {
        return process.kill(pid, 0);
      } catch {
        return false;
      }
    },
  };
  return {
    name: 'reference',
    serverStop: () => Promise.all([...servers.values()].map((server) => server.close())),
    async executeCommand({ command, payload }) {
      if (command === 'reference-start') {
        const server = await startServer(payload);
        servers.set(server.url, server);
        return server.url;
      }
      if (command !== 'reference-call') return undefined;
      const [url, action, ...args] = payload;
      return { value: await actions[action](servers.get(url), ...args) };
    },
  };
}
