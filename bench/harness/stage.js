import { setTimeout as sleep } from 'node:timers/promises';
import { END, replyText, wordsOf } from '../workloads.js';
import { BarePage } from './browser.js';
import { Reply } from './reply.js';
import { json, serve } from './server.js';

const STYLESHEETS = { nlux: 'nlux.css', streamdown: 'streamdown.css' };
/** How long a page may take beyond the stream itself. */
const PATIENCE_MS = 45_000;
/** Work that follows the last word, such as colouring or a final pass, is billed too. */
const SETTLE_MS = 150;

const WIDTH = 420;
const HEIGHT = 700;
/** The window is this much larger than the box. */
const MARGIN = 20;

/** The HTML of the box that every contestant fills. */
export const box = ({ width = WIDTH, content = '' } = {}) =>
  `<div id="box" style="width:${width}px;height:${HEIGHT}px">${content}</div>`;

/** Gives `use` a server, and a blank page in a browser of its own. */
export async function withPage({ width = WIDTH, ...options }, use) {
  const server = await serve(options);
  const page = await BarePage.open({ width: width + MARGIN, height: HEIGHT + MARGIN });
  try {
    return await use(server, page);
  } finally {
    await page.close();
    server.close();
  }
}

/** Gives `use` one contestant, loaded but not mounted, in a browser of its own. */
export function withStage({ who, history = [], width, routes, ...options }, use) {
  const body = `${STYLESHEETS[who] ? `<link rel="stylesheet" href="/dist/${STYLESHEETS[who]}">` : ''}
    ${box({ width })}<script type="module" src="/dist/probe.js"></script>`;
  const setup = { ...options, width, body, routes: { '/history': json(() => history), ...routes } };
  return withPage(setup, async (server, page) => {
    const stage = new Stage(who, server, page);
    await stage.visit();
    return use(stage);
  });
}

export async function until(check, what) {
  const deadline = performance.now() + PATIENCE_MS * 2;
  while (!(await check())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(50);
  }
}

class Stage {
  constructor(who, server, page) {
    Object.assign(this, { who, server, page });
  }

  /** Loads the page, or loads it again. */
  async visit() {
    const { page } = this;
    await page.send('Page.navigate', { url: this.server.url });
    await until(() => page.evaluate('!!window.probe').catch(() => false), 'the page');
    await page.send('Performance.enable', { timeDomain: 'threadTicks' });
    await page.probe('load', this.who);
  }

  mount(attributes) {
    const { protocol } = this.server;
    return this.page.probe('mount', { endpoint: '/stream', protocol, ...attributes });
  }

  /** Mounts, and waits for the page to come to rest. */
  async open(attributes) {
    await this.mount(attributes);
    await sleep(300);
  }

  /** Opens, and lets a reply load and compile the lazy code, so that what is measured next does not pay for that. */
  async warmUp() {
    await this.open();
    await this.ask(new Reply(replyText('mixed40k', 0), '24/4'));
    await this.page.probe('clear');
    await sleep(300);
  }

  async shows(marker) {
    await until(() => this.page.probe('shows', marker), marker);
    await this.page.probe('painted');
  }

  /** Clicks the last match of `selector`, once there is one. */
  async click(selector) {
    await until(() => this.page.probe('count', selector), selector);
    await this.page.probe('click', selector);
  }

  /** Scrolls our transcript to its top, again and again, until `marker` is drawn. */
  async scrollBackTo(marker) {
    const { page } = this;
    await until(() => page.probe('scroll', '[role=log]', 0).then(() => page.probe('holds', marker)), marker);
    await page.probe('painted');
  }

  /** Sends a message, and resolves when the end of `reply` is painted. The page is left alone until it is all sent. */
  async ask(reply) {
    this.server.reply = reply;
    const sent = reply.reached(1);
    await this.page.probe('send');
    await sent;
    await this.shows(END);
  }

  /**
   * The main thread's CPU and longest task while `act` runs, in ms. Past `maxMs` of the clock or `maxCpu`, the result
   * is `over`, and its CPU is what had been used by then.
   */
  async measure(act, { maxMs = PATIENCE_MS, maxCpu = Infinity, settleMs = SETTLE_MS } = {}) {
    const { page } = this;
    const endTrace = await page.traceTasks();
    const before = await page.metrics();
    const start = performance.now();
    const spent = (metrics, name) => (metrics[name] - before[name]) * 1000;
    const acted = act().then(() => sleep(settleMs, { wall: performance.now() - start }));
    let ended;
    while (!(ended = await Promise.race([acted, sleep(1000)]))) {
      const cpu = spent(await page.metrics(), 'TaskDuration');
      if (cpu > maxCpu || performance.now() - start > maxMs) return { over: true, cpu };
    }
    const after = await page.metrics();
    return {
      cpu: spent(after, 'TaskDuration'),
      style: spent(after, 'RecalcStyleDuration'),
      layout: spent(after, 'LayoutDuration'),
      layouts: after.LayoutCount - before.LayoutCount,
      wall: ended.wall,
      longest: await endTrace(),
    };
  }

  /** Measures one reply, which counts only if all of it is there. */
  async stream(reply, maxCpu) {
    const result = await this.measure(() => this.ask(reply), { maxMs: reply.durationMs + PATIENCE_MS, maxCpu });
    if (!result.over) await this.verify(wordsOf(reply.text));
    return result;
  }

  /** Throws unless `words` are in the DOM, in order, and the page has thrown nothing. */
  async verify(words) {
    const missing = await this.page.probe('firstMissing', words);
    if (missing) throw new Error(`"${missing.slice(0, 40)}" is missing from the DOM.`);
    const [problem] = await this.page.probe('problems');
    if (problem) throw new Error(`The page threw: ${problem}`);
  }
}
