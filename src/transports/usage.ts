import type { Usage } from '../core/model.js';
import { asNumber } from './fields.js';

/** Adds token counts from the wire to a total. */
export const addUsage = (usage: Usage | undefined, input: unknown, output: unknown): Usage => ({
  input: (usage?.input ?? 0) + (asNumber(input) ?? 0),
  output: (usage?.output ?? 0) + (asNumber(output) ?? 0),
});
