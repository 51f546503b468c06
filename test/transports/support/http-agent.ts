import { watched } from '../../support/headless.ts';
import { startServer } from '../../support/server.ts';

/** A chat on a dialect's transport, and the loopback server behind it, whose every answer the test writes. */
export async function served(t, dialect, options = {}) {
  const server = await startServer();
  t.after(server.close);
  function open() {
    const opened = watched(dialect.transport({ endpoint: `${server.url}/chat`, ...options }));
    // It would go on asking for its reply after the server has closed.
    if (options.resume) t.after(() => opened.disconnect());
    return opened;
  }
  const chat = open();
  /** The next request, once its protocol's rules have passed it. */
  const next = async () => {
    const request = await server.next('/chat');
    return Object.assign(request, { prompts: await dialect.check(request.json) });
  };
  return {
    server,
    chat,
    next,
    /** Sends a message and answers it with these frames. Resolves to the request. */
    async exchange(text, ...frames) {
      chat.send(text);
      return (await next()).write(dialect.start() + frames.join(''));
    },
    /** A new controller on the conversation as it would have been saved. */
    reload() {
      const { id, messages, live } = JSON.parse(JSON.stringify(chat.getSnapshot()));
      const fresh = open();
      fresh.open({ id, messages: live ? [...messages, live] : messages });
      return fresh;
    },
  };
}

/** What the conformance suite drives: each turn has the dialect's verbs, and writes them to the client. */
export const httpAgent = (dialect) => ({
  asks: !!dialect.ask,
  async start(t) {
    const { server, chat, next } = await served(t, dialect);
    async function turn() {
      const request = (await next()).write(dialect.start());
      const verbs = ['text', 'call', 'result', 'ask', 'custom', 'fail', 'end'].map((verb) => [
        verb,
        (...args) => request.write(dialect[verb](...args)),
      ]);
      const self = {
        ...Object.fromEntries(verbs),
        prompt: request.prompts.at(-1),
        cut: () => request.cut(),
        isReleased: () => request.closed,
        /** Answers the rejections that Stop sends by themselves. */
        async stopped(count = 0) {
          while (!dialect.resumes && count--) (await server.next('/approve')).reply();
        },
        /** The turn that goes on after `count` decisions. */
        async resumed(count) {
          if (dialect.resumes) return turn();
          while (count--) (await server.next('/approve')).reply();
          return self;
        },
      };
      return self;
    }
    return {
      chat,
      turn,
      turns: () => server.to('/chat').length,
      decisions: () => server.requests.flatMap(({ json }) => dialect.decisions(json)),
    };
  },
});

export const outline = ({ parts }) =>
  parts.map((part) => (part.type === 'tool' ? `${part.name}:${part.state}` : (part.text ?? part.code ?? part.url)));
