/** marked's inline lexer, with formulas and footnote references, and with `~~` as the only way to strike. */
import { Lexer, type Links, type MarkedOptions, type MarkedToken, type Token } from 'marked';
import { cjkTokenizer, hasCjk } from './cjk.js';
import { MAX_DEPTH } from './lex-blocks.js';
import { anyOf, sequence } from './pattern.js';

export type Inline =
  | MarkedToken
  | { type: 'math'; raw: string; tex: string; display: boolean }
  | { type: 'footnoteReference'; raw: string };

const DOUBLE_DOLLAR_MATH = /\$\$(?<doubleDollar>[^`$]+)\$\$/;
/** `\[1\]` and `\[words\]` are escaped brackets. */
const BRACKET_MATH = /\\\[(?![\p{L}\d\s,.]{2,}\\\]|[\d\\]\\\]|\\\\)(?<bracket>[^`]+?)\\\]/u;
const PARENTHESIS_MATH = /\\\((?<parenthesis>[^`]+?)\\\)/;
/** The formula touches both dollars and no word touches either from outside, so prices and `$HOME` stay text. */
const DOLLAR_MATH = /(?<![\w$\\])\$(?![\s,.)])(?<dollar>(?:\\.|[^`$\\\n])+)(?<![\s(]|\*\*)\$(?![\w{])/;
const MATH = anyOf([DOUBLE_DOLLAR_MATH, BRACKET_MATH, PARENTHESIS_MATH, DOLLAR_MATH], 'u');
const FOOTNOTE_REFERENCE = /\[\^[^\s\]]+\](?!\()/;
const LEADING_MATH_OR_FOOTNOTE = sequence([/^/, anyOf([MATH, FOOTNOTE_REFERENCE], 'u')], 'u');
const WORD_CHARACTER_OR_DOLLAR = /[\w$]/;

const SINGLE_TILDE = /(?<!~)~(?!~)/;
/** What emphasis and strikethrough must not find their closers in. */
const MASKED = anyOf([MATH, SINGLE_TILDE], 'gu');

/** What may start a formula, a single tilde or a footnote reference. */
const NEEDS_EXTENSIONS = /[$~]|\\[([]|\[\^/;

const MARKER = /[*_~[<]/;
/** Matching emphasis, above all by the CJK rules, takes time that grows with the square of the markers. */
const MAX_MARKERS = 800;
/** Trying this many markers as closers takes about as long as drawing one character. */
const TRIES_PER_CHARACTER = 10;

function lexMathOrFootnote(source: string, tokensBefore: Token[]): Inline | undefined {
  const match = LEADING_MATH_OR_FOOTNOTE.exec(source);
  if (!match) return undefined;
  const raw = match[0];
  const { doubleDollar, bracket, parenthesis, dollar } = match.groups!;
  // `source` starts at the dollar, so the pattern could not see what is before it.
  const characterBefore = tokensBefore.at(-1)?.raw.at(-1) ?? '';
  if (dollar && WORD_CHARACTER_OR_DOLLAR.test(characterBefore)) return undefined;

  const displayed = doubleDollar ?? bracket;
  const tex = displayed ?? parenthesis ?? dollar;
  return tex ? { type: 'math', raw, tex, display: displayed !== undefined } : { type: 'footnoteReference', raw };
}

/** marked's types ask for every hook and for renderers, which its lexer does not read. */
const EXTENSIONS = {
  hooks: { emStrongMask: (source: string) => source.replace(MASKED, (span) => '+'.repeat(span.length)) },
  // marked's plain text stops at a backslash or a bracket by itself, but not at a dollar.
  extensions: { inline: [lexMathOrFootnote], startInline: [(rest: string) => rest.indexOf('$')] },
} as unknown as MarkedOptions;

/** An escape is the one token whose text is drawn exactly as it is. */
const asPlainText = (raw: string): Inline[] => [{ type: 'escape', raw, text: raw }];

/** Limits nesting, which would otherwise overflow the stack. */
class InlineLexer extends Lexer {
  #depth = 0;

  override inlineTokens(source: string): Token[] {
    if (this.#depth > MAX_DEPTH) return asPlainText(source);
    this.#depth++;
    const tokens = super.inlineTokens(source);
    this.#depth--;
    return tokens;
  }
}

const countMarkers = (source: string): number => source.split(MARKER).length - 1;

/** The most that matching the markers in `source` may cost, in characters of ordinary text. */
export function markerCost(source: string): number {
  const markers = countMarkers(source);
  return markers < MAX_MARKERS ? markers ** 2 / TRIES_PER_CHARACTER : 0;
}

export function lexInline(source: string, links: Links): Inline[] {
  if (countMarkers(source) >= MAX_MARKERS) return asPlainText(source);
  // marked has faster paths for its own tokenizer without extensions, so those are added only where needed.
  const tokenizer = hasCjk(source) ? cjkTokenizer : undefined;
  const extensions = NEEDS_EXTENSIONS.test(source) ? EXTENSIONS : undefined;
  const lexer = new InlineLexer({ gfm: true, tokenizer, ...extensions });
  lexer.tokens.links = links;
  return lexer.inlineTokens(source) as Inline[];
}
