import { once } from 'node:events';
import { WebSocketServer } from 'ws';
import { serveByHand } from './server.ts';

/** Starts a server for each control socket that a browser test opens, and lets that test write its answers. */
export function remoteServerPlugin() {
  let sockets;
  return {
    name: 'remote-server',
    async serverStart() {
      sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
      sockets.on('connection', puppet);
      await once(sockets, 'listening');
    },
    serverStop: () => sockets.close(),
    executeCommand: ({ command }) =>
      command === 'remote-server-url' ? `ws://127.0.0.1:${sockets.address().port}` : undefined,
  };
}

async function puppet(control) {
  const tell = (message) => control.send(JSON.stringify(message));
  const responses = new Map();
  const server = await serveByHand(
    (request, act) => {
      responses.set(request.id, act);
      tell({ request });
    },
    (closed) => tell({ closed }),
  );
  control.on('message', (data) => {
    const [id, ...call] = JSON.parse(data);
    responses.get(id)(...call);
  });
  control.on('close', server.close);
  tell({ url: server.url });
}
