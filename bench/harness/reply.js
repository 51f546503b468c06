import { setTimeout as sleep } from 'node:timers/promises';

const TOKEN_BYTES = 4;

/** `2/4` is two tokens every 4 ms. */
export function parsePace(pace) {
  const [tokens, everyMs] = pace.split('/').map(Number);
  if (!(Number.isInteger(tokens) && tokens > 0 && everyMs > 0)) throw new Error(`"${pace}" is no pace: try 2/4.`);
  return { tokens, everyMs, perSecond: Math.floor((tokens * 1000) / everyMs) };
}

/** A reply that is paced by the clock, not by its reader: a slow page gets bigger chunks, as it would from a model. */
export class Reply {
  /** When each token left, in epoch ms. */
  #sentAt = [];
  #marks = [];

  /** `before` holds wire events that go ahead of the text, and `waitMs` is the pause after them. */
  constructor(text, pace, { before = [], waitMs = 0, tokenBytes = TOKEN_BYTES } = {}) {
    const tokenLength = Math.max(1, Math.round((tokenBytes * text.length) / Buffer.byteLength(text)));
    Object.assign(this, { text, before, waitMs, tokenLength }, parsePace(pace));
  }

  get durationMs() {
    return this.waitMs + (this.text.length / this.tokenLength / this.tokens) * this.everyMs;
  }

  sentAt(offset) {
    return this.#sentAt[Math.floor(offset / this.tokenLength)];
  }

  /** Resolves once this share of the text has been sent. */
  reached(share) {
    return new Promise((resolve) => this.#marks.push({ offset: share * this.text.length, resolve }));
  }

  /** Hands the wire's events to `write`, a batch at a time, while `isOpen`. */
  async play(wire, write, isOpen) {
    const { text, tokens, everyMs, tokenLength } = this;
    write([...wire.start(), ...this.before]);
    await sleep(this.waitMs);
    const start = performance.now();
    for (let at = 0; at < text.length && isOpen();) {
      await sleep(everyMs);
      const due = Math.min(text.length, Math.round((performance.now() - start) / everyMs) * tokens * tokenLength);
      const events = [];
      for (; at < due; at += tokenLength) {
        events.push(wire.token(text.slice(at, at + tokenLength)));
        this.#sentAt.push(Date.now());
      }
      write(events);
      for (const { offset, resolve } of this.#marks) if (at >= offset) resolve();
    }
    write(wire.end(text));
  }
}
