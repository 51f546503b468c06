import type { NewPart, NoticePart } from '../../core/model.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import type { Timer } from '../timers.js';
import { compressionStep } from './frames.js';

const LEVELS = ['info', 'warn', 'error', 'success'] as const;
const HOLD_MS = 1000;

/** Shows `status` frames. A failure comes as a `status` and again as an `error`, so the first waits for the second. */
export class StatusLines {
  #heldFailure?: string;
  #timer?: Timer;

  /** `onFailure` is called for a failure that no `error` followed. */
  constructor(
    private readonly link: Link,
    private readonly onFailure: () => void,
  ) {}

  read(frame: Fields): void {
    const text = asText(frame.message);
    if (!text?.trim()) return;
    const step = compressionStep(text);
    if (step) return this.#compress(step);
    if (frame.level !== 'error') return this.#show({ text, level: LEVELS.find((level) => level === frame.level) });
    this.#heldFailure = text;
    this.#timer = setTimeout(() => {
      this.release();
      this.onFailure();
    }, HOLD_MS);
  }

  /** Shows the held failure, unless `next` repeats it. */
  release(next?: Fields): void {
    const text = this.#heldFailure;
    if (!text) return;
    this.#heldFailure = undefined;
    clearTimeout(this.#timer);
    const error = next?.type === 'error' ? asText(next.message) : undefined;
    const isRepeated = error && (text.includes(error) || error.includes(text));
    if (!isRepeated) this.#show({ text, level: 'error' });
  }

  #compress(step: string): void {
    if (this.link.getSnapshot().activity !== 'stopping') {
      this.link.emit({ type: 'activity', activity: step === 'start' ? 'compressing' : undefined });
    }
    if (step === 'result') this.#show({ code: 'compressed' });
  }

  #show(notice: Omit<NewPart<NoticePart>, 'type'>): void {
    this.link.emit({ type: 'part', part: { type: 'notice', ...notice } });
  }
}
