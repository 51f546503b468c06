// Controllers that are saved in one store, as tabs are, on transports that the test speaks for.
import { afterEach, beforeEach } from 'node:test';
import { allMessages, ChatController, SavedChats, textOf } from '../../src/headless.ts';
import { until } from '../support/until.ts';
import { memoryStore } from './memory-store.ts';

/** The store and the key of the test under way. */
export const site = { store: undefined, key: undefined };
const tabs = [];
export const closeTabs = () => tabs.splice(0).forEach((tab) => tab.saved.close());
beforeEach(({ name }) => Object.assign(site, { store: memoryStore(), key: name }));
afterEach(closeTabs);

export const words = (messages) => messages.map(({ parts }) => textOf(parts));
export const history = (count) =>
  Array.from({ length: count }, (_, i) => ({ role: i % 2 ? 'assistant' : 'user', content: `m${i}` }));

/** A controller that is being saved, on a transport that the test speaks for. */
export function openTab() {
  const tab = { requests: [], decisions: [], failures: [], emit: undefined };
  const connect = (link) => {
    tab.emit = link.emit;
    tab.sessionAtConnect = link.getSnapshot().session.id;
    return {
      send: () => void tab.requests.push(words(link.getSnapshot().messages)),
      decide: (id, { type }) => void tab.decisions.push(`${id} ${type}`),
      stop: () => link.emit({ type: 'run-end', outcome: 'stopped' }),
    };
  };
  const chat = new ChatController({ transport: { connect } });
  const saved = new SavedChats(chat, {
    ...site,
    onError: (error) => tab.failures.push(error),
  });
  tabs.push(tab);
  return Object.assign(tab, {
    chat,
    saved,
    shown: () => words(allMessages(chat.getSnapshot())),
    async ask(text) {
      const count = tab.requests.length;
      chat.send(text);
      return until(() => tab.requests[count]);
    },
    answer(text) {
      tab.emit({ type: 'text', text });
      tab.emit({ type: 'run-end' });
    },
    async turn(text, reply) {
      await tab.ask(text);
      tab.answer(reply);
    },
  });
}

export async function reload(tab) {
  tab?.saved.close();
  const next = openTab();
  await next.saved.loaded();
  return next;
}

export async function seeded(count) {
  const tab = await reload();
  tab.chat.load(history(count));
  await tab.saved.loaded();
  tab.saved.close();
}

export function stall(method) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  site.store.before = (called) => called === method && released;
  return release;
}
