import { ChatError } from '../../core/chat-error.js';
import { asText, type Fields } from '../fields.js';
import { compressionStep, isScheduled } from './frames.js';

const ANSWER_MS = 6000;

/** Matches a command with its answer. Frames have no ids, so one is under way at a time. */
export class Commands {
  #pending?: { readonly answers: readonly string[]; settle(outcome: Fields | ChatError): void };

  /** Settles with the first frame of a type in `answers`. Rejects on a refusal, on silence or if `start` throws. */
  expect(answers: readonly string[], start: () => unknown, ms = ANSWER_MS): Promise<Fields> {
    return new Promise((resolve, reject) => {
      const settle = (outcome: Fields | ChatError): void => {
        clearTimeout(timer);
        if (this.#pending?.settle === settle) this.#pending = undefined;
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      const silence = new ChatError('timeout', 'The server did not answer. It may not support this.');
      const timer = setTimeout(settle, ms, silence);
      this.#pending = { answers, settle };
      (async () => start())().catch(settle);
    });
  }

  /** Returns whether the frame was a refusal, which the command's caller shows. */
  read(frame: Fields): boolean {
    const pending = this.#pending;
    if (!pending) return false;
    const message = asText(frame.message) ?? '';
    if (frame.type === 'status' && (compressionStep(message) || isScheduled(message))) return false;
    const answers = pending.answers.includes(frame.type as string);
    const refuses = frame.type === 'error' || (answers && (frame.level === 'error' || frame.level === 'warn'));
    if (refuses) pending.settle(new ChatError('refused', message || 'The server refused it.'));
    else if (answers) pending.settle(frame);
    return refuses;
  }

  cut(): void {
    this.#pending?.settle(new ChatError('network', 'The connection was lost before the server answered.'));
  }
}
