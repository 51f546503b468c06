/** What to make of the end of a text that is still arriving, so that no raw syntax flashes. */
import type { Inline } from './lex-inline.js';
import { anyOf, sequence } from './pattern.js';
import { withoutHalfPair } from './surrogates.js';

/** What may open a quote, a list item, a heading, a rule, a fence, a formula or a table. */
const BLOCK_MARKERS = /^(?:[\s>*+#=_~`$|:-]|\d{1,9}(?:[.)]|$))*/;
const TASK_BOX = /\[[ x]?\]? */;
const LINK_DEFINITION = /\[[^\]^]+\]:.*/;
const FOOTNOTE_LABEL = /\[\^[^\]]*\]?:? */;
const FENCE_LANGUAGE = /(?<=```|~~~)[^`]*/;
const UNCLOSED_SUMMARY = /<summary>(?!.*<\/summary>).*/;
const UNCLOSED_DETAILS_TAG = /<details[^>]*(?:> *<summary>(?!.*<\/summary>).*)?/;
const NOTHING = /(?:)/;

/** A line that so far is only markers, and perhaps the start of something that must be whole before it shows. */
const UNDECIDED_LINE = sequence(
  [
    BLOCK_MARKERS,
    anyOf([TASK_BOX, LINK_DEFINITION, FOOTNOTE_LABEL, FENCE_LANGUAGE, UNCLOSED_SUMMARY, UNCLOSED_DETAILS_TAG, NOTHING]),
    /$/,
  ],
  'i',
);
const MAX_UNDECIDED_LINE = 2000;

/** Leaves off a last line whose kind is not known yet, and half a surrogate pair. */
export function withoutUndecidedEnd(text: string): string {
  const lineStart = text.lastIndexOf('\n') + 1;
  const lastLine = text.slice(lineStart);
  const isUndecided = lastLine.length < MAX_UNDECIDED_LINE && UNDECIDED_LINE.test(lastLine);
  return isUndecided ? text.slice(0, lineStart) : withoutHalfPair(text);
}

const HEADER_AND_START_OF_RULE = /(?:^|\n)(\|.*)(?:\n[ |:-]*)?$/;

/** Splits off the header of a table whose rule is not whole yet. Until it is, marked takes both for a paragraph. */
export function splitTableHeader(paragraph: string): { text: string; header?: string } {
  const match = HEADER_AND_START_OF_RULE.exec(paragraph);
  return match ? { text: paragraph.slice(0, match.index), header: match[1] } : { text: paragraph };
}

const NOT_ESCAPED = /(?<!\\)/;
const SPAN_MARKERS = /[*_~`\\]{1,6}/;
const START_OF_LINK_OR_IMAGE = /!?\[|!/;
const START_OF_TAG = /<\/?[a-z]{0,8} ?\/?/;
const START_OF_ENTITY = /&#?\w{0,8}/;
const LAST_MARKERS = sequence(
  [NOT_ESCAPED, anyOf([SPAN_MARKERS, START_OF_LINK_OR_IMAGE, START_OF_TAG, START_OF_ENTITY]), /$/],
  'i',
);

/** Leaves off the markers, or the part of a tag or an entity, that the text ends with. */
export const withoutLastMarkers = (text: string): string => text.replace(LAST_MARKERS, '');

// These spans are drawn as if they had closed. Each captures what tells it apart.
const OPEN_CODE = /(?<code>`+)/;
const OPEN_EMPHASIS = /(?<emphasis>(?:\*{2,3}|(?<![\w*])\*|~~)(?![\s*~])|(?<![\p{L}\d_])_{1,3}(?![\s_]))/u;
const OPEN_TAG = /<(?<tag>sub|sup|kbd|mark)>(?![^]*<\/\k<tag>>)/;
/** Straight after a word, as in `a[0]`, a bracket is text unless an address follows. */
const LINK_BRACKET = /(?:(?<!\w)|(?=\[[^\]]*\]\())\[(?!\^)/;
const LINK_LABEL = /(?<label>(?:\[[^\]]*\]|[^[\]])*)/;
/** As much as has come of `](address)` or `][reference]`. */
const UNFINISHED_LINK_TARGET = /(?:\](?:\((?:\([^)]*\)|[^)\n])*|\[[^\]]*)?)?$/;
const OPEN_LINK = sequence([LINK_BRACKET, LINK_LABEL, UNFINISHED_LINK_TARGET]);

// These are hidden until they close.
const OPEN_IMAGE = /!\[[^\]]*(?:\](?:\([^)]*)?)?$/;
const OPEN_FOOTNOTE_REFERENCE = /\[\^[^\s\]]*$/;
const OPEN_AUTOLINK = /<https?:\S*$/;
const OPEN_FORMULA = /\\\(|\\\[(?![^]*\])|\$\$(?!\$)/;
/** A single dollar that is no price, before one short word or before text that soon looks like TeX. */
const OPEN_DOLLAR_FORMULA =
  /(?<![\w$])\$(?:(?![\s\d])[^\s$]{0,12}|(?![\s\d]|[A-Z]{2})(?=[^\n$]{0,12}[\\^_={+])[^\n$]*)$/;

const DRAWN_OPENERS = [OPEN_CODE, OPEN_EMPHASIS, OPEN_LINK, OPEN_TAG];
const HIDDEN_OPENERS = [OPEN_IMAGE, OPEN_FOOTNOTE_REFERENCE, OPEN_AUTOLINK, OPEN_FORMULA, OPEN_DOLLAR_FORMULA];
const OPENER = anyOf([...DRAWN_OPENERS, ...HIDDEN_OPENERS], 'gu');

/** A marker further than this from the end is taken to be text. */
const MAX_OPEN_SPAN = 500;

const EMPHASIS_TAGS: Readonly<Record<string, string[]>> = {
  '*': ['em'],
  _: ['em'],
  '**': ['strong'],
  __: ['strong'],
  '***': ['em', 'strong'],
  ___: ['em', 'strong'],
  '~~': ['del'],
};

export interface OpenSpan {
  /** Where its opening marker starts. */
  readonly start: number;
  /** The elements that it will be drawn as, outermost first. None if it is hidden until it closes. */
  readonly tags: readonly string[];
  /** The source inside it so far. */
  readonly content: string;
}

/** The first span in `source` that marked found no closer for, but that more text may yet close. */
export function findOpenSpan(source: string, tokens: Inline[]): OpenSpan | undefined {
  const earliest = source.length - MAX_OPEN_SPAN;
  let tokenEnd = 0;
  for (const { type, raw } of tokens) {
    const tokenStart = tokenEnd;
    tokenEnd += raw.length;
    if (tokenEnd <= earliest) continue;

    OPENER.lastIndex = Math.max(tokenStart, earliest);
    const opener = OPENER.exec(source);
    if (!opener) return undefined;
    const isInText = type === 'text' && opener.index < tokenEnd;
    // marked reads an unclosed `\(` as an escape, and an unclosed `<kbd>` as a tag.
    const isOwnToken = (type === 'escape' || type === 'html') && opener.index === tokenStart;
    if (isInText || isOwnToken) return describeSpan(opener, source);
  }
  return undefined;
}

function describeSpan(opener: RegExpExecArray, source: string): OpenSpan {
  const { code, emphasis, tag, label } = opener.groups!;
  const start = opener.index;
  const content = source.slice(start + opener[0].length);
  if (code) return { start, tags: ['code'], content };
  if (emphasis) return { start, tags: EMPHASIS_TAGS[emphasis]!, content };
  if (tag) return { start, tags: [tag], content };
  if (label) return { start, tags: ['a'], content: withoutLastMarkers(label) };
  return { start, tags: [], content: '' };
}
