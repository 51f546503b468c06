import { setTimeout as sleep } from 'node:timers/promises';
import { data, DONE } from './wires.js';

const TICK_MS = 5;

/** An AI SDK reply in which every chunk has its time. Like a `Reply`, it is paced by the clock and not by its reader. */
export class Script {
  #cues;
  #onSent = new Map();

  /** Each cue is `{ atMs, chunk }`, counted from the request, in order. */
  constructor(cues) {
    this.durationMs = cues.at(-1).atMs;
    this.#cues = [
      { atMs: 0, chunk: { type: 'start', messageId: 'reply' } },
      ...cues,
      { atMs: this.durationMs, chunk: { type: 'finish' } },
    ];
  }

  /** Resolves with the time at which the `nth` chunk of this type left, in epoch ms. Ask once, before it plays. */
  sent(type, nth = 1) {
    const cue = this.#cues.filter(({ chunk }) => chunk.type === type)[nth - 1];
    return new Promise((resolve) => this.#onSent.set(cue, resolve));
  }

  async play(wire, write, isOpen) {
    const start = performance.now();
    const waiting = [...this.#cues];
    while (waiting.length && isOpen()) {
      await sleep(TICK_MS);
      const elapsed = performance.now() - start;
      const firstEarly = waiting.findIndex(({ atMs }) => atMs > elapsed);
      const due = waiting.splice(0, firstEarly < 0 ? waiting.length : firstEarly);
      if (due.length) write(due.map(({ chunk }) => data(chunk)));
      for (const cue of due) this.#onSent.get(cue)?.(Date.now());
    }
    write([DONE]);
  }
}
