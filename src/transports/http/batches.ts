/** Just over the pace at which subscribers hear of text, so that each batch is shown at once. */
const BATCH_MS = 46;
/** A flood is read over several tasks, so that the page stays alive. */
const LONGEST_BATCH = 200_000;

/**
 * The text of `body`, a batch at a time: waking for each of hundreds of chunks a second costs more than reading them.
 * Chunks are taken as they come, since a browser throws away what is unread when a connection breaks. A broken
 * connection ends the text, as a closed one does.
 */
export async function* readBatches(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  const chunks: Uint8Array[] = [];
  let isOpen = true;
  let dueAt = 0;
  let isDue = false;
  let wake = (): void => {};
  const ring = (): void => {
    isDue = true;
    wake();
  };
  // The network sets each timer, because a hidden tab slows a chain of timers to one a minute.
  const write = (chunk: Uint8Array): void =>
    void (chunks.push(chunk) === 1 && setTimeout(ring, Math.max(0, dueAt - performance.now())));
  const end = (): void => {
    isOpen = false;
    ring();
  };
  body.pipeTo(new WritableStream({ write })).then(end, end);

  while (isOpen || chunks.length) {
    if (!isDue) await new Promise<void>((resolve) => (wake = resolve));
    isDue = false;
    dueAt = performance.now() + BATCH_MS;
    const text = chunks
      .splice(0)
      .map((chunk) => decoder.decode(chunk, { stream: true }))
      .join('');
    for (let at = 0; at < text.length; at += LONGEST_BATCH) {
      if (at) await new Promise((resolve) => setTimeout(resolve));
      yield text.slice(at, at + LONGEST_BATCH);
    }
  }
}
