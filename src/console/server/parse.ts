// Reads the answers of the REST routes, in which any field may be missing or of the wrong type.
import { ChatError } from '../../core/chat-error.js';
import { asText, type Fields } from '../../transports/fields.js';

export interface ListedSession {
  readonly id: string;
  readonly updatedAt?: number;
}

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

/** A string in the list is read as an item with that name. */
export function parseList(value: unknown): Fields[] {
  if (!Array.isArray(value)) throw new ChatError('setup', 'The server did not answer with a list.');
  return value.map((item) => (typeof item === 'string' ? { name: item } : Object(item)));
}

/** Epoch milliseconds, from a number or a date string. */
export function parseTime(value: unknown): number | undefined {
  const time = new Date(value as string | number).getTime();
  // `null` is read as 0.
  return Number.isNaN(time) || time === 0 ? undefined : time;
}

/** Newest first. A session with no id is left out. */
export function parseSessions(answer: unknown): ListedSession[] {
  const sessions: ListedSession[] = [];
  for (const fields of parseList(answer)) {
    const id = asText(fields.id);
    if (id) sessions.push({ id, updatedAt: parseTime(fields.updatedAt) ?? parseTime(fields.createdAt) });
  }
  return sessions.sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0));
}

export function parseWorkflow({ active, name, phase, steps }: Fields): Workflow {
  return {
    active: active === true,
    name: asText(name),
    phase: asText(phase),
    steps: Array.isArray(steps) ? parseList(steps).map(parseStep) : [],
  };
}

function parseStep({ name, description, id, status, error }: Fields): Step {
  return { name: asText(name ?? description ?? id), status: asText(status), error: asText(error) };
}

export const isRunning = (process: Fields): boolean => process.status === 'running';

/** Some routes refuse with status 200, and `ok: false` or `success: false` in the body. */
export function throwIfRefused(answer: unknown): void {
  const { ok, success, message, error }: Fields = Object(answer);
  if ((ok ?? success) === false) throw new ChatError('refused', asText(message ?? error) ?? 'The server refused it.');
}
