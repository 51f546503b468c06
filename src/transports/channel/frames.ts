import type { Session } from '../../core/state.js';
import { asNumber, asText, type Fields } from '../fields.js';

/** The frames that carry a piece of the reply, each with a check for the fields that it needs. */
const CONTENT = new Map<unknown, (frame: Fields) => boolean>([
  ['text', ({ content }) => typeof content === 'string'],
  ['thinking', ({ content }) => typeof content === 'string'],
  ['tool_use', ({ name, id }) => !!(asText(name) || asText(id))],
  ['tool_result', ({ id, content }) => (id ?? content) != null],
  ['diff', ({ diffLines }) => Array.isArray(diffLines)],
]);

export const isContent = (frame: Fields): boolean => CONTENT.has(frame.type);

export const isReadable = (frame: Fields): boolean =>
  typeof frame.type === 'string' && (CONTENT.get(frame.type)?.(frame) ?? true);

/** A `status` that announces a run which nobody asked for. */
export const isScheduled = (message: string): boolean => message.startsWith('[Scheduled Task]');

/** A `status` that is a machine token about compressing the context, not prose. */
export const compressionStep = (message: string): string | undefined =>
  /^compress-(start$|end$|result\b)/.exec(message)?.[1];

/** Servers send zero for a figure that they do not know. */
function positiveNumber(value: unknown): number | undefined {
  return typeof value === 'number' && value > 0 ? value : undefined;
}

const withoutBlanks = (session: Session): Session =>
  Object.fromEntries(Object.entries(session).filter(([, value]) => value !== undefined && value !== ''));

/** What a `connected`, `session_switched`, `model_status` or `turn_info` frame says about the session. */
export function sessionOf(frame: Fields): Session {
  const all = { ...frame, ...(Object(frame.config) as Fields) };
  const settings = withoutBlanks({
    mode: asText(all.mode),
    provider: asText(all.provider),
    model: asText(all.model),
    maxTurns: positiveNumber(all.maxTurns),
    contextLimit:
      positiveNumber(all.maxTokens) ?? positiveNumber(all.maxContextTokens) ?? positiveNumber(all.maxContext),
  });
  return frame.type === 'turn_info' ? { ...settings, ...figuresOf(frame) } : settings;
}

/** The figures of the latest run. A missing one is undefined, which clears the old value. */
export const figuresOf = (frame: Fields): Session => ({
  turn: positiveNumber(frame.turnCount),
  contextUsed: positiveNumber(frame.tokensUsed),
  cacheHitRate: asNumber(frame.cacheHitRate),
  workflow: asText(frame.workflowName),
  workflowStep: asText(frame.workflowStep),
});
