// The browser's handle on a `channel-server.ts`, which `channel-plugin.ts` runs for it.
import { executeServerCommand } from '@web/test-runner-commands';

const open = [];

afterEach(() => Promise.all(open.splice(0).map((server) => server.close())));

/**
 * Takes `ChannelServer`'s options, and closes after the test. Every method is async. Beside the server's own there are
 * `set(options)`, `play(recordedRunName)`, and `read()` for what it has been sent and holds.
 */
export async function startChannelServer(options = {}) {
  const url = await executeServerCommand('channel-start', options);
  const server = { url };
  for (const method of ['set', 'read', 'play', 'send', 'session', 'drop', 'close', 'start']) {
    server[method] = (...args) => executeServerCommand('channel-call', [url, method, ...args]);
  }
  open.push(server);
  return server;
}
