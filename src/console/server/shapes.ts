import { ChatError } from '../../core/chat-error.js';
import { asText, type Fields } from '../../transports/fields.js';

export interface Step {
  readonly name?: string;
  readonly status?: string;
  readonly error?: string;
}

export interface Workflow {
  readonly active: boolean;
  readonly name?: string;
  readonly phase?: string;
  readonly steps: readonly Step[];
}

export function listOf(value: unknown): Fields[] {
  if (!Array.isArray(value)) throw new ChatError('setup', 'The server did not answer with a list.');
  return value.map((item) => (typeof item === 'string' ? { name: item } : Object(item)));
}

/** Epoch milliseconds, from those or from a date's text. */
export const timeOf = (value: unknown): number | undefined => +new Date(value as string) || undefined;

export function workflowOf({ active, name, phase, steps }: Fields): Workflow {
  return {
    active: active === true,
    name: asText(name),
    phase: asText(phase),
    steps: listOf(Array.isArray(steps) ? steps : []).map((step) => ({
      name: asText(step.name ?? step.description ?? step.id),
      status: asText(step.status),
      error: asText(step.error),
    })),
  };
}

export const isRunning = ({ status }: Fields): boolean => status === 'running';

/** Some routes refuse with a 200. */
export function confirmed(answer: Fields): void {
  const { ok, success, message, error } = Object(answer) as Fields;
  if ((ok ?? success) === false) throw new ChatError('refused', asText(message ?? error) ?? 'The server refused it.');
}
