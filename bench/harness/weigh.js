// The gzipped bytes that a visitor's browser really fetches. The size budget among the tests uses this too.
import { gzipSync } from 'node:zlib';
import { END } from '../workloads.js';
import { Conversation, PROTOCOLS, SEARCH } from './conversation.js';
import { serve } from './server.js';

const forEachProtocol = (make) =>
  Object.fromEntries(PROTOCOLS.map((protocol) => [`a conversation over ${protocol}`, make(protocol)]));

/** The most kB, of 1000 bytes, and where it matters the most files. */
export const BUDGETS = {
  'until the visitor can type': { kB: 28 },
  ...forEachProtocol(() => ({ kB: 110, files: 6 })),
  'the console, over the chat': { kB: 25 },
  'embed.js, before any intent': { kB: 4 },
};

/** The grammars load only for a reply with a code fence, so they have a figure of their own. */
export const COLOURS = 'colours, for a reply with a code fence';
const isColours = (name) => name.startsWith('chunks/highlight-');
const isNotColours = (name) => !isColours(name);

export const total = (files) => Object.values(files).reduce((sum, bytes) => sum + bytes, 0) / 1000;

const only = (files, keep) => Object.fromEntries(Object.entries(files).filter(([name]) => keep(name)));

async function visit({ browser, widget }, setup, use) {
  const server = await serve({ widget, ...setup });
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    const fetched = async () => {
      await page.waitForNetworkIdle({ idleTime: 200 });
      return Object.fromEntries([...server.fetched].map(([name, bytes]) => [name, gzipSync(bytes).length]));
    };
    await page.goto(server.url);
    return await use({ page, server, fetched });
  } finally {
    await context.close();
    server.close();
  }
}

/** A visitor clicks the text box, types, approves and reads the reply. Gives the files fetched before and after. */
function converse(using, tag, protocol) {
  const body = `<script type="module" src="/widget/${tag}.js"></script>
    <${tag} endpoint="/stream" protocol="${protocol}" style="height:580px"></${tag}>`;
  return visit(using, { body, protocol }, async ({ page, server, fetched }) => {
    const shows = (selector) => page.waitForSelector(`${tag} >>> ${selector}`, { visible: true });
    const box = await page.waitForSelector('::-p-aria([name="Message"][role="textbox"])');
    const atRest = await fetched();
    // A click loads ahead. To show that typing needs none of that, it is held back until the words are in.
    server.filesHeldUntil = box.click().then(() => page.keyboard.type('hi'));
    await server.filesHeldUntil;
    if ((await box.evaluate(({ value }) => value)) !== 'hi') throw new Error('The visitor could not type.');
    server.reply = new Conversation(protocol);
    await page.keyboard.press('Enter');
    await shows('pre span::-p-text(const)');
    await shows(`::-p-text(${SEARCH.name})`);
    if (server.reply.needsApproval) await page.locator('::-p-aria([name="Approve"][role="button"])').click();
    await shows(`strong::-p-text(${END})`);
    return { atRest, replied: await fetched() };
  });
}

function embed(using) {
  const body = '<script src="/widget/embed.js" data-endpoint="/stream"></script>';
  return visit(using, { body }, async ({ page, fetched }) => {
    await page.waitForSelector('::-p-aria([name="Open chat"][role="button"])');
    return fetched();
  });
}

/** For each measure, a function that gives the gzipped bytes of each file that counts towards it. */
export function scales(using) {
  const visits = {};
  const chat = (protocol) => (visits[protocol] ??= converse(using, 'wf-chat', protocol));

  /** On the same channel, at rest or after a reply, whichever is more. What only the chat fetches counts negative. */
  async function consoleOverChat() {
    const [plain, workbench] = [await chat('channel'), await converse(using, 'wf-console', 'channel')];
    const differences = ['atRest', 'replied'].map((moment) => {
      const spared = Object.entries(only(plain[moment], (name) => !(name in workbench[moment])));
      const added = only(workbench[moment], (name) => !(name in plain[moment]));
      return { ...added, ...Object.fromEntries(spared.map(([name, bytes]) => [name, -bytes])) };
    });
    return differences.sort((a, b) => total(b) - total(a))[0];
  }

  return {
    'until the visitor can type': async () => (await chat('wf')).atRest,
    ...forEachProtocol((protocol) => async () => only((await chat(protocol)).replied, isNotColours)),
    [COLOURS]: async () => only((await chat('wf')).replied, isColours),
    'the console, over the chat': consoleOverChat,
    'embed.js, before any intent': () => embed(using),
  };
}

export const listFiles = (files) =>
  Object.entries(files)
    .sort(([, a], [, b]) => b - a)
    .map(([name, bytes]) => `${name.replace(/^chunks\/(.+)-[\w-]{8}\.js$/, '$1')} ${(bytes / 1000).toFixed(2)}`)
    .join(', ');
