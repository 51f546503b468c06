/** A paragraph is broken at the first end of a sentence past this many characters. */
const RUN = 1500;

/** A span that a break must not fall in, or else (captured) the end of a sentence. */
const SPAN_OR_STOP =
  /(`+|\*+(?!\s)|\b_+|~~|\$+(?![\s\d]))[^]{1,400}?\1|\[[^\]]{0,400}\](?:\([^)]{0,999}\))?|\\[([][^]{0,400}?\\[)\]]|([.!?]\s+|[。！？]|\n)/g;

/** Splits a very long paragraph into runs that can be lexed and laid out one by one. */
export function splitRuns(text: string): string[] {
  const runs = [];
  let start = 0;
  while (text.length - start > RUN) {
    const window = text.slice(start, start + 2 * RUN);
    let length = 0;
    for (const match of window.matchAll(SPAN_OR_STOP)) {
      if (match[2] && match.index > RUN) length ||= match.index + match[0].length;
      if (length) break;
    }
    if (!length && window.length < 2 * RUN) break;
    length ||= window.lastIndexOf(' ') + 1;
    if (length < RUN) length = window.replace(/[\ud800-\udbff]$/, '').length;
    runs.push(window.slice(0, length));
    start += length;
  }
  return [...runs, text.slice(start)];
}
