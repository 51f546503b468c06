// A server that keeps its runs, behind a `fetch` whose connections break where a test says.
import { setImmediate as tick } from 'node:timers/promises';

/** One run's bytes. More may be written after a reader has begun. */
export class KeptRun {
  bytes = Buffer.alloc(0);
  isOver = false;

  write(text) {
    this.bytes = Buffer.concat([this.bytes, Buffer.from(text)]);
  }
}

export class KeepingServer {
  requests = [];
  /** The latest run. */
  run;

  /**
   * `answer(json, url)` handles a POST, and returns a run if it starts one. `nextFault()` says what becomes of a
   * connection: nothing, or `{ at, happen }`, where `at` is how far through the run's bytes it gets, from 0 to 1.
   */
  constructor(answer, nextFault) {
    this.answer = answer;
    this.nextFault = nextFault;
  }

  fetch = async (url, { method = 'GET', body, signal }) => {
    const json = body && JSON.parse(body);
    this.requests.push({ method, url, json });
    if (method === 'POST') {
      const run = await this.answer(json, url);
      if (!run) return new Response();
      this.run = run;
    }
    return this.run ? this.#streamOf(this.run, signal) : new Response(null, { status: 204 });
  };

  #streamOf(run, signal) {
    const fault = this.nextFault();
    const limit = fault ? Math.floor(fault.at * run.bytes.length) : Infinity;
    let sent = 0;
    async function pull(stream) {
      await tick();
      while (sent === run.bytes.length && sent < limit && !run.isOver && !signal.aborted) await tick();
      signal.throwIfAborted();
      if (sent === limit) return fault.happen(stream);
      if (sent === run.bytes.length) return stream.close();
      const end = Math.min(run.bytes.length, limit);
      stream.enqueue(run.bytes.subarray(sent, end));
      sent = end;
    }
    return new Response(new ReadableStream({ pull }), { headers: { 'content-type': 'text/event-stream' } });
  }
}

/** Gives Node the browser's `online` event, and returns the way to fire it. */
export function provideOnlineEvent(t) {
  const target = new EventTarget();
  globalThis.addEventListener = target.addEventListener.bind(target);
  globalThis.removeEventListener = target.removeEventListener.bind(target);
  t.after(() => {
    delete globalThis.addEventListener;
    delete globalThis.removeEventListener;
  });
  return () => target.dispatchEvent(new Event('online'));
}
