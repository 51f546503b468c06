import { textOf } from '../../src/headless.ts';
import { watched } from '../support/headless.ts';
import { sleep } from '../support/until.ts';

/** A transport that the test speaks for. */
export async function byHand({ eager = false, resumes = false, ...methods } = {}) {
  const sent = [];
  const links = [];
  const emit = (...events) => events.forEach((event) => links.at(-1).emit(event));
  const chat = watched({
    eager,
    resumes,
    connect(link) {
      links.push(link);
      return {
        send: ({ parts }) => void sent.push(textOf(parts)),
        stop: () => link.emit({ type: 'run-end', outcome: 'stopped' }),
        decide: (id, { type }) => void sent.push(`${id} ${type}`),
        ...methods,
      };
    },
  });
  chat.connect();
  await sleep(0);
  return { chat, sent, links, emit };
}

export const say = (text) => ({ type: 'text', text });
export const END = { type: 'run-end' };
export const ASK = {
  type: 'approval',
  callId: 'c',
  name: 'pay',
  approval: { id: 'a', argsText: '{}', choices: ['approve'] },
};
export const texts = (chat) => chat.getSnapshot().messages.map(({ parts }) => textOf(parts));
