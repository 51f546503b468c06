import { anyOf } from './pattern.js';
import { withoutHalfPair } from './surrogates.js';

/** A paragraph is broken at the first end of a sentence past this many characters. */
const MIN_RUN = 1500;
/** Where no sentence ends, it is broken by this length all the same. */
const MAX_RUN = 2 * MIN_RUN;

/** Code, emphasis, strikethrough or a formula between dollars. */
const DELIMITED_SPAN = /(`+|\*+(?!\s)|\b_+|~~|\$+(?![\s\d]))[^]{1,400}?\1/;
const LINK = /\[[^\]]{0,400}\](?:\([^)]{0,999}\))?/;
const BRACKETED_FORMULA = /\\[([][^]{0,400}?\\[)\]]/;
const SENTENCE_END = /(?<sentenceEnd>[.!?]\s+|[。！？]|\n)/;
/** Spans are matched only to step over them, since a break must not fall inside one. */
const SPAN_OR_SENTENCE_END = anyOf([DELIMITED_SPAN, LINK, BRACKETED_FORMULA, SENTENCE_END], 'g');

/** Splits a very long paragraph into runs that can be lexed and laid out one by one. */
export function splitRuns(text: string): string[] {
  const runs: string[] = [];
  let start = 0;
  while (text.length - start > MIN_RUN) {
    const run = firstRun(text.slice(start, start + MAX_RUN));
    if (!run) break;
    runs.push(run);
    start += run.length;
  }
  return [...runs, text.slice(start)];
}

/** Undefined if the end of a sentence may still come in time. */
function firstRun(text: string): string | undefined {
  for (const match of text.matchAll(SPAN_OR_SENTENCE_END)) {
    if (match.index > MIN_RUN && match.groups!.sentenceEnd) return text.slice(0, match.index + match[0].length);
  }
  if (text.length < MAX_RUN) return undefined;
  const afterLastSpace = text.lastIndexOf(' ') + 1;
  return afterLastSpace >= MIN_RUN ? text.slice(0, afterLastSpace) : withoutHalfPair(text);
}
