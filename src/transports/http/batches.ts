import { sleep, Wakeup } from '../timers.js';

/** Just over the interval that text updates are throttled to, so that each batch is shown at once. */
const BATCH_MS = 46;
/** A flood is read over several tasks, so that the page stays alive. */
const LONGEST_BATCH = 200_000;

export class BrokenConnection extends Error {}

/**
 * The text of `body`, a batch at a time: waking for each of hundreds of chunks a second costs more than reading them.
 * Chunks are taken as they come, since a browser throws away what is unread when a connection breaks. A broken
 * connection throws `BrokenConnection`, after the last of the text.
 */
export async function* readBatches(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  const chunks: Uint8Array[] = [];
  let isOpen = true;
  let isBroken = false;
  let dueAt = 0;
  let isDue = false;
  const wakeup = new Wakeup();
  const markDue = (): void => {
    isDue = true;
    wakeup.notify();
  };
  // A batch's first chunk sets its timer, because a hidden tab slows a chain of timers to one a minute.
  const write = (chunk: Uint8Array): void => {
    if (!chunks.length) setTimeout(markDue, Math.max(0, dueAt - performance.now()));
    chunks.push(chunk);
  };
  const end = (): void => {
    isOpen = false;
    markDue();
  };
  const fail = (): void => {
    isBroken = true;
    end();
  };
  body.pipeTo(new WritableStream({ write })).then(end, fail);

  while (isOpen || chunks.length) {
    if (!isDue) await wakeup.wait();
    isDue = false;
    dueAt = performance.now() + BATCH_MS;
    const text = chunks
      .splice(0)
      .map((chunk) => decoder.decode(chunk, { stream: true }))
      .join('');
    for (let start = 0; start < text.length; start += LONGEST_BATCH) {
      if (start > 0) await sleep();
      yield text.slice(start, start + LONGEST_BATCH);
    }
  }
  if (isBroken) throw new BrokenConnection();
}
