import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Refusal } from '../refusal.js';

export interface ProcessInfo {
  handle: string;
  name: string;
  command: string;
  pid?: number;
  status: 'running' | 'stopped' | 'crashed';
  startTime: string;
  lastOutput?: string;
}

const WATCHER = fileURLToPath(new URL('watcher.js', import.meta.url));

/** The background processes that the agent has started. */
export class Processes {
  #started = new Map<string, { info: ProcessInfo; child: ChildProcess }>();

  constructor(private readonly cwd: string) {}

  list(): ProcessInfo[] {
    return [...this.#started.values()].map(({ info }) => info);
  }

  async startWatcher(): Promise<ProcessInfo> {
    const running = this.list().find(({ status }) => status === 'running');
    if (running) throw new Error(`The watcher is already running, as process ${running.pid}.`);
    const child = spawn(process.execPath, [WATCHER], { cwd: this.cwd, env: {}, stdio: ['pipe', 'pipe', 'ignore'] });
    const info: ProcessInfo = {
      handle: `watcher-${this.#started.size + 1}`,
      name: 'watcher',
      command: 'node watcher.js',
      pid: child.pid,
      status: 'running',
      startTime: new Date().toISOString(),
    };
    this.#started.set(info.handle, { info, child });
    child.on('close', () => (info.status = child.killed ? 'stopped' : 'crashed'));
    const lines = createInterface(child.stdout).on('line', (line) => (info.lastOutput = line));
    await Promise.race([once(lines, 'line'), once(child, 'close')]);
    if (info.status !== 'running') throw new Error('The watcher ended as soon as it started.');
    return info;
  }

  /** Resolves once the process has really gone. */
  async kill(handle: string): Promise<void> {
    const started = this.#started.get(handle);
    if (!started) throw new Refusal(`There is no process ${handle}.`, 404);
    if (started.info.status !== 'running') return;
    started.child.kill();
    await once(started.child, 'close');
  }

  async killAll(): Promise<void> {
    await Promise.all(this.list().map(({ handle }) => this.kill(handle)));
  }
}
