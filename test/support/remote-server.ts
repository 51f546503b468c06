// The browser's handle on a real loopback server, which `remote-server-plugin.ts` runs for it.
import { executeServerCommand } from '@web/test-runner-commands';
import { Exchanges } from './exchanges.ts';

const open = new Set();

afterEach(() => open.forEach((server) => server.close()));

/** A server on its own origin, with the interface of `server.ts`. It closes after the test. */
export async function startServer() {
  const control = new WebSocket(await executeServerCommand('remote-server-url'));
  const exchanges = new Exchanges();
  const url = await new Promise((resolve) => {
    control.onmessage = ({ data }) => {
      const { url, request, closed } = JSON.parse(data);
      if (url) resolve(url);
      else if (request) exchanges.add(request, (...call) => control.send(JSON.stringify([request.id, ...call])));
      else exchanges.markClosed(closed);
    };
  });
  const close = () => {
    open.delete(server);
    control.close();
  };
  const server = Object.assign(exchanges, { url, close });
  open.add(server);
  return server;
}
