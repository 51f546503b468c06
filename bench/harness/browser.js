// A fresh Chromium and a bare DevTools session. A driver's own pages switch on the Network and Runtime inspectors,
// which bill the main thread for every chunk of a stream.
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/find-browser.js';

const ENTER = 13;

export const launch = () => puppeteer.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });

export class BarePage {
  static async open({ width, height }) {
    const browser = await launch();
    const root = await browser.target().createCDPSession();
    const target = await browser.waitForTarget((target) => target.type() === 'page');
    const page = Object.assign(new BarePage(), { browser, root, session: await target.createCDPSession() });
    await page.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false });
    return page;
  }

  send(method, params) {
    return this.session.send(method, params);
  }

  async evaluate(expression) {
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await this.send('Runtime.evaluate', options);
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }

  /** Calls a method of `page/probe.js`. */
  probe(method, ...args) {
    return this.evaluate(`probe.${method}(...${JSON.stringify(args)})`);
  }

  /** Types into what has the focus: letter by letter over `forMs`, or all at once if that is 0. */
  async type(text, forMs) {
    const pieces = forMs ? [...text] : [text];
    for (const piece of pieces) {
      await Promise.all([this.send('Input.insertText', { text: piece }), sleep(forMs / pieces.length)]);
    }
  }

  pressEnter() {
    return this.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'Enter', windowsVirtualKeyCode: ENTER });
  }

  async metrics() {
    const { metrics } = await this.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  }

  /** The main thread's CPU time so far, in ms. */
  async cpu() {
    return (await this.metrics()).TaskDuration * 1000;
  }

  /** What the page holds after a collection. The heap is JavaScript's and the DOM's together, in MB. */
  async memory() {
    // What a finaliser lets go of is only collected by the next pass.
    for (let pass = 0; pass < 3; pass++) await this.send('HeapProfiler.collectGarbage');
    const { usedSize, embedderHeapUsedSize } = await this.send('Runtime.getHeapUsage');
    const { nodes, jsEventListeners } = await this.send('Memory.getDOMCounters');
    return { heap: (usedSize + embedderHeapUsedSize) / 1e6, nodes, listeners: jsEventListeners };
  }

  /** Starts a trace. The function returned ends it, and gives the main thread's longest task in ms of CPU. */
  async traceTasks() {
    const traceConfig = { includedCategories: ['toplevel', 'blink.user_timing'], excludedCategories: ['*'] };
    await this.root.send('Tracing.start', { traceConfig });
    await this.evaluate('void performance.mark("main thread")');
    return async () => {
      const longest = new Map();
      let main;
      const read = ({ value }) => {
        for (const { name, pid, tid, tdur = 0 } of value) {
          const thread = `${pid} ${tid}`;
          if (name === 'main thread') main = thread;
          longest.set(thread, Math.max(tdur, longest.get(thread) ?? 0));
        }
      };
      this.root.on('Tracing.dataCollected', read);
      const complete = new Promise((resolve) => this.root.once('Tracing.tracingComplete', resolve));
      await this.root.send('Tracing.end');
      const { dataLossOccurred } = await complete;
      this.root.off('Tracing.dataCollected', read);
      if (dataLossOccurred || !longest.get(main)) throw new Error('The trace is incomplete.');
      return longest.get(main) / 1000;
    };
  }

  close() {
    return this.browser.close();
  }
}
