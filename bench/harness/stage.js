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

/** Gives `use` one contestant, loaded but not mounted, in a browser of its own. */
export async function withStage({ who, history = [], width = 420, routes, ...options }, use) {
  const body = `${STYLESHEETS[who] ? `<link rel="stylesheet" href="/dist/${STYLESHEETS[who]}">` : ''}
    <div id="box" style="width:${width}px;height:700px"></div><script type="module" src="/dist/probe.js"></script>`;
  const server = await serve({ ...options, body, routes: { '/history': json(() => history), ...routes } });
  const page = await BarePage.open({ width: width + 20, height: 720 });
  try {
    const stage = new Stage(who, server, page);
    await stage.visit();
    return await use(stage);
  } finally {
    await page.close();
    server.close();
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
    await this.until(() => page.evaluate('!!window.probe').catch(() => false), 'the page');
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

  async until(check, what) {
    const deadline = performance.now() + PATIENCE_MS * 2;
    while (!(await check())) {
      if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
      await sleep(50);
    }
  }

  async shows(marker) {
    await this.until(() => this.page.probe('shows', marker), marker);
    await this.page.probe('painted');
  }

  /** Clicks the last match of `selector`, once there is one. */
  async click(selector) {
    await this.until(() => this.page.probe('count', selector), selector);
    await this.page.probe('click', selector);
  }

  /** Scrolls our transcript to its top, again and again, until `marker` is drawn. */
  async scrollBackTo(marker) {
    const { page } = this;
    await this.until(() => page.probe('scroll', '[role=log]', 0).then(() => page.probe('holds', marker)), marker);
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
  async measure(act, { maxMs = PATIENCE_MS, maxCpu = Infinity } = {}) {
    const { page } = this;
    const endTrace = await page.traceTasks();
    const before = await page.metrics();
    const start = performance.now();
    const spent = (metrics, name) => (metrics[name] - before[name]) * 1000;
    const acted = act().then(() => sleep(SETTLE_MS, { wall: performance.now() - start }));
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
