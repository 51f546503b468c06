// The SharedWorker that makes a run's request and holds its bytes. A bundler copies this file as it is, so it may
// import only types.
import type { Answer, Command, Farewell, Owner, RunName } from './messages.js';

/** How long a run is held once it has ended, or has no page reading it. */
const HOLD_MS = 10 * 60_000;
/** For all runs together. */
const MAX_HELD_BYTES = 32 * 2 ** 20;

const runs = new Set<HeldRun>();

class HeldRun {
  readonly readers = new Set<MessagePort>();
  heldBytes = 0;
  /** Undefined once the run has grown too large to replay. */
  #answers?: Answer[] = [];
  readonly #abort = new AbortController();
  #expiry?: ReturnType<typeof setTimeout>;

  constructor(readonly name: RunName) {}

  async fetch(url: string, init: RequestInit): Promise<void> {
    try {
      const { status, headers, body } = await fetch(url, { ...init, signal: this.#abort.signal });
      this.#tell({ type: 'head', status, headers: [...headers], at: Date.now() });
      await body?.pipeTo(new WritableStream({ write: (bytes) => this.#addChunk(bytes) }));
      this.#tell({ type: 'end' });
    } catch (error) {
      this.#tell({ type: 'error', message: (error as Error).message });
    }
    // Even if it has readers, since a page that crashes says no farewell.
    this.#expireLater();
  }

  /** Sends all that has come so far, and then the rest as it comes. */
  addReader(port: MessagePort): void {
    if (!this.#answers) return port.postMessage({ type: 'nothing-held' } satisfies Answer);
    clearTimeout(this.#expiry);
    for (const answer of this.#answers) port.postMessage(answer);
    this.readers.add(port);
    port.onmessage = ({ data }: MessageEvent<Farewell>) => {
      this.readers.delete(port);
      if (this.readers.size) return;
      if (data.type === 'leave' && this.#answers) this.#expireLater();
      else this.drop();
    };
  }

  drop(): void {
    runs.delete(this);
    clearTimeout(this.#expiry);
    this.#abort.abort();
  }

  #addChunk(bytes: Uint8Array): void {
    this.#tell({ type: 'chunk', bytes });
    if (this.#answers) this.heldBytes += bytes.length;
    const totalBytes = [...runs].reduce((sum, run) => sum + run.heldBytes, 0);
    if (totalBytes <= MAX_HELD_BYTES) return;
    // The page that is reading it still gets the rest.
    this.#answers = undefined;
    this.heldBytes = 0;
    if (!this.readers.size) this.drop();
  }

  #tell(answer: Answer): void {
    this.#answers?.push(answer);
    for (const port of this.readers) port.postMessage(answer);
  }

  #expireLater(): void {
    clearTimeout(this.#expiry);
    if (runs.has(this)) this.#expiry = setTimeout(() => this.drop(), HOLD_MS);
  }
}

function dropOtherKeys({ key, endpoint }: Owner): void {
  for (const run of runs) {
    const isAnothersRun = run.name.endpoint === endpoint && run.name.key !== key;
    if (isAnothersRun && !run.readers.size) run.drop();
  }
}

function findRun({ key, endpoint, conversation }: RunName): HeldRun | undefined {
  return [...runs].find(
    ({ name }) => name.key === key && name.endpoint === endpoint && name.conversation === conversation,
  );
}

function obey(command: Command, port: MessagePort): void {
  dropOtherKeys(command.name);
  if (command.type === 'claim') return;
  const held = findRun(command.name);
  if (command.type === 'replay') {
    if (held) held.addReader(port);
    else port.postMessage({ type: 'nothing-held' } satisfies Answer);
    return;
  }
  held?.drop();
  if (command.type === 'start') {
    const run = new HeldRun(command.name);
    runs.add(run);
    run.addReader(port);
    run.fetch(command.url, command.init);
  }
}

addEventListener('connect', (event) => {
  const port = (event as MessageEvent).ports[0]!;
  port.addEventListener('message', ({ data }) => obey(data, port), { once: true });
  port.start();
  port.postMessage('ready');
});
