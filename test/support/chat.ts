// Drives a chat in the browser as a visitor would: by names, with real clicks and keys.
import { fixture, html } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import '../../src/index.ts';
import { control, query, queryAll, shownText } from './dom.ts';
import { startServer } from './remote-server.ts';
import { until } from './until.ts';

export const frames = async (count = 2) => {
  while (count--) await new Promise(requestAnimationFrame);
};

export function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** Clicks once the element has stopped moving. */
export async function click(element) {
  element.scrollIntoView({ block: 'nearest' });
  await until(async () => {
    const before = `${centreOf(element)}`;
    await frames();
    return before === `${centreOf(element)}`;
  });
  await sendMouse({ type: 'click', position: centreOf(element) });
}

/** What a visitor can do with, and see in, `root`. */
export function visit(root) {
  const visitor = {
    root,
    get log() {
      return query(root, '[role=log]');
    },
    get box() {
      return control(root, 'Message');
    },
    all: (selector) => queryAll(root, selector),
    text: () => shownText(visitor.log ?? root),
    has: (name) => !!control(root, name),
    find: (name, within = root) => until(() => control(within, name), `a control named ${name}`),
    sees: (words) =>
      until(() => visitor.text().includes(words), `"${words}" to show`).catch((error) => {
        throw new Error(`${error.message} in "${visitor.text().slice(-600)}"`);
      }),
    async press(name, within = root) {
      await click(
        await until(() => !control(within, name)?.disabled && control(within, name), `${name} to be enabled`),
      );
    },
    async fill(field, text) {
      field.focus();
      field.select();
      await sendKeys(text ? { type: text } : { press: 'Backspace' });
    },
    async type(text) {
      (await visitor.find('Message')).focus();
      await sendKeys({ type: text });
    },
    async say(text) {
      await visitor.type(text);
      await sendKeys({ press: 'Enter' });
    },
  };
  return visitor;
}

/** A `<wf-chat>` with these properties, on a server that the test answers for. */
export async function openChat(properties = {}) {
  const server = await startServer();
  const chat = await fixture(html`<wf-chat style="width: 420px; height: 520px"></wf-chat>`);
  Object.assign(chat, { endpoint: `${server.url}/api/chat` }, properties);
  await chat.updateComplete;
  const events = [];
  for (const type of ['wf-send', 'wf-done', 'wf-error', 'wf-approval', 'wf-event']) {
    chat.addEventListener(type, ({ detail }) => events.push({ type, detail }));
  }
  return Object.assign(visit(chat), {
    chat,
    server,
    heard: (type) => events.filter((event) => event.type === type).map(({ detail }) => detail),
    /** Sends a message, and resolves to its request. */
    ask(text = 'Hi') {
      chat.send(text);
      return server.next('/chat');
    },
    /** Resolves once the run is over and that shows. */
    async idle() {
      await until(() => !chat.controller.getSnapshot().live, 'the run to end');
      await new Promise((resolve) => setTimeout(resolve, 20));
      await until(() => !control(chat, 'Stop'), 'Stop to go');
      await Promise.all(queryAll(chat, '*').map((element) => element.updateComplete));
    },
  });
}
