// Drives a console as a visitor would, on the reference back end or on a channel test server.
import { fixture, fixtureCleanup, html } from '@open-wc/testing';
import { executeServerCommand, sendKeys } from '@web/test-runner-commands';
import '../../src/console/index.ts';
import { visit } from '../support/chat.ts';
import { control, query, queryAll, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

const open = [];

afterEach(() => {
  fixtureCleanup();
  return Promise.all(open.splice(0).map((server) => server.close()));
});

/** The reference back end, with the actions of `reference-plugin.ts`. It closes after the test. */
export async function startReference(options = {}) {
  const origin = await executeServerCommand('reference-start', { origins: [location.origin], ...options });
  const server = { url: `${origin}/ws`, get: async (path) => (await fetch(`${origin}/api${path}`)).json() };
  for (const action of ['close', 'file', 'sessions', 'seed', 'isAlive']) {
    server[action] = async (...args) => (await executeServerCommand('reference-call', [origin, action, ...args])).value;
  }
  open.push(server);
  return server;
}

/** The stored events of one question and its answer. */
export const exchange = (question, answer = 'Noted.') => [
  { type: 'user_input', content: question },
  { type: 'text', content: answer },
  { type: 'stop', reason: 'stop' },
];

export async function shortcut(key, ...others) {
  const held = [/^Mac/.test(navigator.platform) ? 'Meta' : 'Control', ...others];
  for (const down of held) await sendKeys({ down });
  await sendKeys({ press: key });
  for (const up of held) await sendKeys({ up });
}

/** A connected console. At the default width, an open panel takes the chat's place. */
export async function openConsole(server, properties = {}, width = 780) {
  const element = await fixture(html`<wf-console style="width: ${width}px; height: 580px"></wf-console>`);
  Object.assign(element, { endpoint: server.url }, properties);
  const visitor = visit(element);
  const state = () => element.controller.getSnapshot();
  const part = (name) => query(element, `[part~=${name}]`);
  const textIn = (name) => (part(name) ? shownText(part(name)) : '');
  const connected = () => until(() => state().connection === 'open', 'the connection');
  await connected();
  return Object.assign(visitor, {
    element,
    state,
    part,
    textIn,
    connected,
    titles: () => queryAll(element, '[part~=conversation] .title').map(shownText),
    row: (title) =>
      until(
        () => queryAll(element, '[part~=conversation]').find((row) => shownText(row).startsWith(title)),
        `a session titled ${title}`,
      ),
    shows: (name, words) =>
      until(() => textIn(name).includes(words), `"${words}" in ${name}`).catch((error) => {
        throw new Error(`${error.message}, which has "${textIn(name).slice(0, 900)}"`);
      }),
    async openPanel(name) {
      await visitor.press(name, part('sidebar'));
      await until(() => textIn('panel').startsWith(name), `the ${name} panel`);
    },
    pressInPanel: async (name) => visitor.press(name, await until(() => part('panel'))),
    write: async (name, text) => visitor.fill(await visitor.find(name), text),
    /** Presses a button of the open question, and gives the question's text. */
    async answer(name) {
      const dialog = await until(() => query(element, 'dialog[open]'), 'a question');
      const text = shownText(dialog);
      await visitor.press(name, dialog);
      await until(() => !dialog.isConnected, 'the question to go');
      return text;
    },
    /** Sends a message and waits for the run's end, approving whatever it asks. */
    async run(text) {
      const approve = ({ detail }) => element.controller.decide(detail.tool.approval.id, { type: 'approve' });
      element.addEventListener('wf-approval', approve);
      element.send(text);
      await new Promise((resolve) => element.addEventListener('wf-done', resolve, { once: true }));
      element.removeEventListener('wf-approval', approve);
    },
    panelHas: (name) => !!control(part('panel'), name),
  });
}

/** A `fetch` for the console that notes each request. `answer` may give a response in the server's place. */
export function spyOnFetch(answer = () => undefined) {
  const requests = [];
  const spy = async (url, init) => {
    const request = { method: init.method, path: new URL(url).pathname, body: init.body && JSON.parse(init.body) };
    requests.push(request);
    return (await answer(request)) ?? fetch(url, init);
  };
  return { requests, fetch: spy };
}
