import type { Message } from '../core/model.js';
import { textOf } from '../core/select.js';

const LONGEST = 80;

/** A conversation is named after the visitor's first words, or the first file that they sent. */
export function titleOf(messages: readonly Message[]): string | undefined {
  const parts = messages.find(({ role }) => role === 'user')?.parts ?? [];
  const text = textOf(parts).trim() || parts.find((part) => part.type === 'attachment')?.name;
  if (!text) return undefined;
  const start = text.slice(0, LONGEST * 20).replace(/\s+/g, ' ');
  const cut = new Intl.Segmenter().segment(start).containing(LONGEST)?.index;
  return cut ? `${start.slice(0, cut).trimEnd()}…` : start.slice(0, LONGEST);
}
