import { readFileSync } from 'node:fs';
import { startChannelServer } from './channel-server.ts';

/** Runs channel servers for `channel-remote.ts`. */
export function channelPlugin() {
  const servers = new Map();
  const actions = {
    set: (server, changes) => void Object.assign(server, changes),
    read: ({ received, requests, attempts, state, sockets, mostSockets, sessions }) => ({
      ...{ received, requests, attempts, state, mostSockets },
      sockets: sockets.size,
      sessions: [...sessions.keys()],
    }),
    play(server, name) {
      const lines = readFileSync(`test/runs/channel/${name}.jsonl`, 'utf8').trim().split('\n');
      const steps = lines.map((line) => JSON.parse(line));
      return (server.script = steps.slice(steps.findIndex(({ client }) => client))).slice();
    },
  };
  return {
    name: 'channel',
    serverStop: () => servers.forEach((server) => server.close()),
    async executeCommand({ command, payload }) {
      if (command === 'channel-start') {
        const server = await startChannelServer(payload);
        servers.set(server.url, server);
        return server.url;
      }
      if (command !== 'channel-call') return undefined;
      const [url, method, ...args] = payload;
      const server = servers.get(url);
      if (actions[method]) return actions[method](server, ...args) ?? true;
      await server[method](...args);
      return true;
    },
  };
}
