// Runs the browser tests in WebKitGTK, through its WebDriver, on a virtual display.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { until } from './until.ts';
import { inputDevices } from './webkit-input.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export class WebKitLauncher {
  name = 'WebKit';
  /** The commands' own WebDriver path cannot hold a key down, so this passes for Puppeteer. */
  type = 'puppeteer';
  concurrency = 1;
  #driver;
  #url;
  #active;

  async initialize() {
    const port = await freePort();
    const command = ['-a', '-s', '-screen 0 1280x1024x24', 'WebKitWebDriver', `--port=${port}`];
    // A process group of its own, so that the display, the driver and the browser all end together.
    // In the POSIX locale of a bare CI machine, `Intl` would not group digits.
    this.#driver = spawn('xvfb-run', command, {
      detached: true,
      stdio: 'ignore',
      env: { ...process.env, LC_ALL: 'en_US.UTF-8' },
    });
    process.once('exit', () => this.#kill());
    await once(this.#driver, 'spawn');
    this.#url = `http://127.0.0.1:${port}`;
    await until(() => this.#command('GET', '/status').catch(() => false), 'WebKitWebDriver to start', 60000);
    const { sessionId } = await this.#command('POST', '/session', { capabilities: {} });
    this.#url += `/session/${sessionId}`;
    await this.#setViewport({ width: 800, height: 600 });
  }

  async startSession(id, url) {
    this.#active = id;
    await this.#command('POST', '/url', { url });
  }

  async stopSession() {
    this.#active = undefined;
    await this.#command('DELETE', '/actions');
    await this.#command('POST', '/url', { url: 'about:blank' });
    return {};
  }

  isActive(id) {
    return id === this.#active;
  }

  getBrowserUrl() {
    return this.#command('GET', '/url');
  }

  getPage() {
    return { ...inputDevices(this.#command), setViewport: this.#setViewport };
  }

  async stop() {
    await this.#command('DELETE', '').finally(() => this.#kill());
  }

  #command = async (method, path, body) => {
    const response = await fetch(this.#url + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver ${path}: ${value.error}. ${value.message}`);
    return value;
  };

  /** WebDriver sizes the window, toolbar included. */
  #setViewport = async ({ width, height }) => {
    const script = 'return outerHeight - innerHeight';
    const toolbar = await this.#command('POST', '/execute/sync', { script, args: [] });
    await this.#command('POST', '/window/rect', { width, height: height + toolbar });
  };

  #kill() {
    if (this.#driver?.pid && this.#driver.exitCode === null) process.kill(-this.#driver.pid);
    this.#driver = undefined;
  }
}
