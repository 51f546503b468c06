import { ChatError } from '../../core/chat-error.js';
import { asText, type Fields } from '../fields.js';
import { compressionStep, isScheduled } from './frames.js';

const ANSWER_MS = 6000;

interface PendingCommand {
  readonly answerTypes: readonly string[];
  resolve(answer: Fields): void;
  reject(error: unknown): void;
}

/** Matches a command with its answer. Frames have no ids, so one is under way at a time. */
export class Commands {
  #pending?: PendingCommand;

  /**
   * Calls `send`, and resolves to the first frame of a type in `answerTypes`. Rejects on a refusal, on silence or if
   * `send` fails.
   */
  run(send: () => unknown, answerTypes: readonly string[], timeoutMs = ANSWER_MS): Promise<Fields> {
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        clearTimeout(timer);
        if (this.#pending === command) this.#pending = undefined;
      };
      const command: PendingCommand = {
        answerTypes,
        resolve(answer) {
          finish();
          resolve(answer);
        },
        reject(error) {
          finish();
          reject(error);
        },
      };
      const silence = new ChatError('timeout', 'The server did not answer. It may not support this.');
      const timer = setTimeout(() => command.reject(silence), timeoutMs);
      this.#pending = command;
      // As an async function, it rejects whether `send` throws or rejects.
      const start = async (): Promise<unknown> => send();
      start().catch(command.reject);
    });
  }

  /** Returns whether the frame was a refusal, which the command's caller shows. */
  read(frame: Fields): boolean {
    const pending = this.#pending;
    if (!pending) return false;
    const message = asText(frame.message) ?? '';
    const isUnrelatedStatus = frame.type === 'status' && (compressionStep(message) || isScheduled(message));
    if (isUnrelatedStatus) return false;
    const isAnswer = pending.answerTypes.includes(frame.type as string);
    const isRefusal = frame.type === 'error' || (isAnswer && (frame.level === 'error' || frame.level === 'warn'));
    if (isRefusal) pending.reject(new ChatError('refused', message || 'The server refused it.'));
    else if (isAnswer) pending.resolve(frame);
    return isRefusal;
  }

  /** The socket has closed, so no answer can come. */
  cutOff(): void {
    this.#pending?.reject(new ChatError('network', 'The connection was lost before the server answered.'));
  }
}
