import type { ErrorCode, ErrorPart, NewPart } from './model.js';

/** Thrown by a transport to end a run with the action that fits. */
export class ChatError extends Error {
  override readonly name = 'ChatError';

  constructor(
    readonly code: ErrorCode,
    message?: string,
    readonly retryAt?: number,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function errorPart(error: unknown): NewPart<ErrorPart> {
  // Known by name, because a page can hold two copies of this class.
  const { code, retryAt } = (error as Error)?.name === 'ChatError' ? (error as ChatError) : new ChatError('server');
  return { type: 'error', code, message: messageOf(error), retryAt };
}
