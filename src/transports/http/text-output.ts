import type { ToolChanges } from '../../core/events.js';
import { mayRound } from '../limits.js';
import { parse } from './runner.js';

/** A result that came as text: JSON in it is shown as data. */
export function outputOf(text: string): ToolChanges {
  const output = /^\s*[{[]/.test(text) ? parse(text) : text;
  return { output, outputText: output !== text && mayRound(text) ? text : undefined };
}
