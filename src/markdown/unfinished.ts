/** What to make of the end of a text that is still arriving, so that no raw syntax flashes. */
import type { Inline } from './lex-inline.js';

/** A last line that is only markers so far, or the start of a task, a definition, a fence or a `<details>`. */
const UNDECIDED_LINE =
  /^(?:[\s>*+#=_~`$|:-]|\d{1,9}(?:[.)]|$))*(?:\[[ x]?\]? *|\[[^\]^]+\]:.*|\[\^[^\]]*\]?:? *|(?<=```|~~~)[^`]*|<summary>(?!.*<\/summary>).*|<details[^>]*(?:> *<summary>(?!.*<\/summary>).*)?)?$/i;
const MAX_UNDECIDED_LINE = 2000;

/** Leaves off a last line whose kind is not known yet, and half a surrogate pair. */
export function decidedLines(text: string): string {
  const start = text.lastIndexOf('\n') + 1;
  if (text.length - start < MAX_UNDECIDED_LINE && UNDECIDED_LINE.test(text.slice(start))) return text.slice(0, start);
  return /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(0, -1) : text;
}

/** A table's header, and the start of its rule, which marked takes for a paragraph until the rule is whole. */
export const TABLE_START = /(?:^|\n)(\|.*)(?:\n[ |:-]*)?$/;

/** Leaves off the markers, or the part of a tag or an entity, that the text ends with. */
export const withoutLastMarkers = (text: string): string =>
  text.replace(/(?<!\\)(?:[*_~`\\]{1,6}|!?\[|<\/?[a-z]{0,8} ?\/?|&#?\w{0,8}|!)$/i, '');

/** A marker further back than this is taken to be text. */
const REACH = 500;

const OPENER = new RegExp(
  [
    /(?<code>`+)/,
    /(?<emphasis>(?:\*{2,3}|(?<![\w*])\*|~~)(?![\s*~])|(?<![\p{L}\d_])_{1,3}(?![\s_]))/u,
    /(?:(?<!\w)|(?=\[[^\]]*\]\())\[(?!\^)(?<label>(?:\[[^\]]*\]|[^[\]])*)(?:\](?:\((?:\([^)]*\)|[^)\n])*|\[[^\]]*)?)?$/,
    /<(?<tag>sub|sup|kbd|mark)>(?![^]*<\/\k<tag>>)/,
    // The rest are hidden whole: an image, a footnote reference, an autolink, a formula.
    /!\[[^\]]*(?:\](?:\([^)]*)?)?$|\[\^[^\s\]]*$|<https?:\S*$|\\\(|\\\[(?![^]*\])|\$\$(?!\$)/,
    /(?<![\w$])\$(?:(?![\s\d])[^\s$]{0,12}|(?![\s\d]|[A-Z]{2})(?=[^\n$]{0,12}[\\^_={+])[^\n$]*)$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** The first marker in `source` that marked found no closer for, but that more text may yet close. */
export function findOpener(source: string, tokens: Inline[]): RegExpExecArray | undefined {
  let end = 0;
  for (const { type, raw } of tokens) {
    OPENER.lastIndex = Math.max(end, source.length - REACH);
    const start = end;
    end += raw.length;
    if (end <= OPENER.lastIndex) continue;
    const opener = OPENER.exec(source);
    if (!opener) return;
    if (type === 'text' ? opener.index < end : opener.index === start && /^(escape|html)$/.test(type)) return opener;
  }
}
