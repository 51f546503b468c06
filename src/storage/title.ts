import type { Message } from '../core/model.js';
import { textOf } from '../core/select.js';

const LONGEST = 80;

/** A flag, or a character with its marks, skin tone and whatever is joined to it. Firefox 115 has no `Intl.Segmenter`. */
const CHARACTER = /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{E0020}-\u{E007F}]|\u200d.)*/gu;

/** A conversation is named after the visitor's first words, or the first file that they sent. */
export function titleOf(messages: readonly Message[]): string | undefined {
  const parts = messages.find(({ role }) => role === 'user')?.parts ?? [];
  const text = textOf(parts).trim() || parts.find((part) => part.type === 'attachment')?.name;
  return text && toTitle(text);
}

/** The start of a text, on one line. */
export function toTitle(text: string): string {
  const start = text.slice(0, LONGEST * 20).replace(/\s+/g, ' ');
  if (start.length <= LONGEST) return start;
  const cut = [...start.matchAll(CHARACTER)].findLast(({ index }) => index <= LONGEST)!.index;
  return cut ? `${start.slice(0, cut).trimEnd()}…` : start.slice(0, LONGEST);
}
