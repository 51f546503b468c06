/** Builds a long regular expression from named parts. The parts' own flags are ignored. */

/** Matches the parts one after another. */
export function sequence(parts: RegExp[], flags?: string): RegExp {
  return new RegExp(parts.map(({ source }) => `(?:${source})`).join(''), flags);
}

/** Matches the first of the parts that fits. */
export function anyOf(parts: RegExp[], flags?: string): RegExp {
  return new RegExp(parts.map(({ source }) => source).join('|'), flags);
}
