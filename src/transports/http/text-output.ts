import type { ToolChanges } from '../../core/events.js';
import { mayRound, parseJsonOrText } from '../json.js';

const STARTS_LIKE_JSON = /^\s*[{[]/;

/** A result that came as text: JSON in it is shown as data. */
export function outputOf(text: string): ToolChanges {
  const output = STARTS_LIKE_JSON.test(text) ? parseJsonOrText(text) : text;
  return { output, outputText: output !== text && mayRound(text) ? text : undefined };
}
