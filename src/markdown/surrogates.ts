/** Emoji and rare characters take two UTF-16 code units, and text may be cut between them. */

const HIGH_SURROGATE = /[\ud800-\udbff]/;

export const isSurrogate = (codePoint: number): boolean => codePoint >= 0xd800 && codePoint <= 0xdfff;

/** Leaves off the first half of a pair, if the text ends with one. */
export const withoutHalfPair = (text: string): string =>
  HIGH_SURROGATE.test(text.slice(-1)) ? text.slice(0, -1) : text;
