import { WebSocket } from 'ws';
import { channelTransport } from '../../../src/headless.ts';
import { startChannelServer } from '../../support/channel-server.ts';
import { watched } from '../../support/headless.ts';
import { until } from '../../support/until.ts';

// Node 20 has none of its own.
globalThis.WebSocket ??= WebSocket;

/** The channel protocol, with the verbs of `httpAgent`. */
export const channelAgent = {
  asks: true,
  /** Its answers carry no id. */
  asksOneAtATime: true,
  async start(t) {
    const server = await startChannelServer({ echo: false });
    const chat = watched(channelTransport({ endpoint: server.url }));
    t.after(() => {
      chat.disconnect();
      server.close();
    });
    const received = (wanted) => server.received.filter(({ type }) => type === wanted);
    let taken = 0;

    async function turn() {
      const { content: prompt } = await until(() => received('chat')[taken]);
      taken++;
      const client = server.newest();
      const send = (type, fields = {}) => client.send({ type, ...fields });
      send('turn_start');
      const self = {
        prompt,
        text: (content) => send('text', { content }),
        call: (id, name, inputSummary) => send('tool_use', { id, name, inputSummary }),
        result: (id, content) => send('tool_result', { id, content, isError: false }),
        ask: () => send('permission', { toolName: 'pay', input: {} }),
        custom: (value) => send('map', { value }),
        fail: (message) => send('error', { message }),
        end: () => client.send({ type: 'flush' }, { type: 'turn_info' }),
        cut: () => server.drop(),
        isReleased: () => !server.sockets.has(client),
        stopped: () =>
          until(() => received('stop').length).then(() => client.send({ type: 'interrupt' }, { type: 'turn_info' })),
        resumed: () => until(() => received('permission').length && self),
      };
      return self;
    }

    return {
      chat,
      turn,
      turns: () => received('chat').length,
      decisions: () => received('permission').map(({ result }) => [undefined, result !== 'no']),
    };
  },
};
