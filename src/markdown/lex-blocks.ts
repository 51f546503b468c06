/** marked's block lexer, with what models write beside GFM, and without raw HTML. */
import { Lexer, Tokenizer, type Links, type Token, type Tokens } from 'marked';
import { anyOf, sequence } from './pattern.js';

/** Anything nested deeper is plain text. marked would overflow the stack. */
export const MAX_DEPTH = 64;
/** Each level reads its text again, so the characters read at all levels together are limited too. */
const MAX_NESTED_CHARACTERS = 700_000;
/** What a line adds to that count, since marked tries a dozen rules on each, however short it is. */
const LINE_COST = 50;
/** Rules that are tried at each line may read on to the next blank one. This limits the sum, in characters. */
const MAX_LOOKAHEAD = 2_000_000;
export const MAX_COLUMNS = 100;
/** The header and the rule. */
export const TABLE_HEAD_LINES = 2;

export interface Table extends Pick<Tokens.Table, 'type' | 'raw' | 'align'> {
  /** The source of the header, the rule and each row. */
  lines: string[];
}

export interface Details {
  type: 'details';
  raw: string;
  summary?: string;
  open: boolean;
  /** What it holds, once that has been moved inside. */
  tokens?: Block[];
}

export type Block =
  | Tokens.Paragraph
  | Tokens.Text
  | Tokens.Heading
  | Tokens.Blockquote
  | Tokens.List
  | Tokens.Code
  | Tokens.Hr
  | Tokens.Checkbox
  | Table
  | Details
  | { type: 'math'; raw: string; tex: string; closed: boolean }
  | { type: 'plain' | 'detailsEnd' | 'def' | 'space'; raw: string };

/** Links by their label, and footnotes by `^label`. */
export type Definitions = Record<string, Links[string] & { footnote?: Block[] }>;

export interface Lexed {
  readonly blocks: Block[];
  readonly definitions: Definitions;
}

const MATH_OPENER = /^ {0,3}(?:\$\$(?!\$)|\\\[(?![\w\]]))/;
/** A formula may hold blank lines only if its opener has a line to itself. */
const TEX_BELOW_OPENER = / *(?=\n)(?<below>(?:(?!\$\$|\\\])[^]){0,4000})/;
const TEX_BESIDE_OPENER = /(?<beside>(?:(?!\$\$|\\\]|\n\n)[^]){0,4000})/;
const MATH_CLOSER_OR_END = /(?<closer>\$\$|\\\]) *(?:\n|$)|$/;
/** A formula on lines of its own. */
const MATH = sequence([MATH_OPENER, anyOf([TEX_BELOW_OPENER, TEX_BESIDE_OPENER]), MATH_CLOSER_OR_END]);

const DETAILS = /^ *<details(?<open> open(?:="\w*")?)? *>\s*(?:<summary>(?<summary>[^]{0,999}?)<\/summary> *)?/i;
const DETAILS_END = /^ *<\/details> */i;

/** It goes on over indented lines, and over a next line that starts with a letter. */
const FOOTNOTE = /^ {0,3}\[(?<label>\^[^\s\]]+)\]: *(?<content>.*(?:\n+(?: {2}|\t).*|\n(?=\p{L}).*)*)/u;
const FOOTNOTE_INDENT = /^(?: {2,4}|\t)/gm;

/** Where a formula, a footnote or the end of a `<details>` may end a paragraph. */
const INTERRUPTION = /\n {0,3}(?:\$\$|\\\[|\[\^[^\s\]]+\]:)|<\/details> *$/im;

const TABLE_HEAD = /^(?<header>.*)\n(?<rule>[ \t|:-]+)/;
const CODE_SPAN = /(`+)[^`\n]+\1/;
const FORMULA_WITHOUT_SPACES = /\$[^\s\d$|][^\s$]*\$|\$\|[^\s$]+\$/;
/** A span in which a pipe does not end a table cell. */
export const VERBATIM_SPAN = anyOf([CODE_SPAN, FORMULA_WITHOUT_SPACES], 'g');

const FENCE_MARKER = /`+|~+/;

const untilBlankLine = (source: string): string => source.split('\n\n', 1)[0]!;

function lexMath(source: string): Block | undefined {
  const match = MATH.exec(source);
  if (!match) return undefined;
  const { below, beside, closer } = match.groups!;
  return { type: 'math', raw: match[0], tex: below ?? beside!, closed: closer !== undefined };
}

function lexDetailsStart(source: string): Block | undefined {
  const match = DETAILS.exec(source);
  if (!match) return undefined;
  const { open, summary } = match.groups!;
  return { type: 'details', raw: match[0], open: open !== undefined, summary };
}

function lexDetailsEnd(source: string): Block | undefined {
  const match = DETAILS_END.exec(source);
  return match ? { type: 'detailsEnd', raw: match[0] } : undefined;
}

class BlockTokenizer extends Tokenizer {
  #lookahead = 0;

  /** Our own blocks take the place of HTML blocks. Other tags are left to be a paragraph's text. */
  override html(source: string): Tokens.HTML | undefined {
    return this.#lexOwnBlock(source) as Tokens.HTML | undefined;
  }

  /** A lone `=` inside a formula underlines no heading. */
  override lheading(source: string): Tokens.Heading | undefined {
    const heading = super.lheading(source);
    return heading && !INTERRUPTION.test(heading.raw) ? heading : undefined;
  }

  override table(source: string): (Tokens.Table & Table) | undefined {
    const { header = '', rule } = TABLE_HEAD.exec(source)?.groups ?? {};
    if (!rule) return undefined;
    // The outer pipes leave an empty piece at either end.
    const columns = rule.split('|').length - 2;
    if (columns > MAX_COLUMNS) return undefined;
    // marked wants as many cells in the header as in the rule, so it must not see the pipes that end no cell.
    const maskedHeader = header.replace(VERBATIM_SPAN, (span) => span.replaceAll('|', '+'));
    const table = super.table(maskedHeader + source.slice(header.length));
    if (!table) return undefined;
    const raw = source.slice(0, table.raw.length);
    return { ...table, raw, lines: raw.trimEnd().split('\n') };
  }

  #lexOwnBlock(source: string): Block | undefined {
    this.#lookahead += untilBlankLine(source).length;
    if (this.#lookahead > MAX_LOOKAHEAD) return { type: 'plain', raw: source };
    return lexMath(source) ?? lexDetailsStart(source) ?? lexDetailsEnd(source) ?? this.#lexFootnote(source);
  }

  #lexFootnote(source: string): Block | undefined {
    const match = FOOTNOTE.exec(source);
    if (!match) return undefined;
    const { label, content } = match.groups!;
    const footnote = this.lexer.blockTokens(content!.replace(FOOTNOTE_INDENT, '')) as Block[];
    const definitions: Definitions = this.lexer.tokens.links;
    definitions[label!.toLowerCase()] ??= { href: '', footnote };
    return { type: 'def', raw: match[0] };
  }
}

/** marked lexes the inside of each quote and list item with another call of `blockTokens`. This limits those. */
class BlockLexer extends Lexer {
  #depth = 0;
  #nestedCharacters = 0;

  override blockTokens<T extends Token[]>(source: string, tokens = [] as Token[] as T, clipped?: boolean): T {
    if (!this.#admit(source)) {
      tokens.push({ type: 'plain', raw: source });
      return tokens;
    }
    this.#depth++;
    super.blockTokens(source, tokens, clipped);
    this.#depth--;
    return tokens;
  }

  /** Counts `source` against the limits, and says whether it is within them. */
  #admit(source: string): boolean {
    if (this.#depth === 0) return true;
    if (this.#depth > MAX_DEPTH) return false;
    this.#nestedCharacters += source.length + source.split('\n').length * LINE_COST;
    return this.#nestedCharacters <= MAX_NESTED_CHARACTERS;
  }
}

const findInterruption = (rest: string): number => untilBlankLine(rest).search(INTERRUPTION);

/** The text inside the blocks is left for `lexInline`, which reads only what is drawn. */
export function lexBlocks(source: string): Lexed {
  const extensions = { renderers: {}, childTokens: {}, startBlock: [findInterruption] };
  const lexer = new BlockLexer({ gfm: true, tokenizer: new BlockTokenizer(), extensions });
  try {
    return { blocks: lexer.blockTokens(source) as Block[], definitions: lexer.tokens.links };
  } catch {
    // A long enough line overflows the stack of a regular expression.
    return { blocks: [{ type: 'plain', raw: source }], definitions: {} };
  }
}

/** Whether `block` is fenced code whose closing line has not come. */
export function isOpenFence(block: Block): boolean {
  if (block.type !== 'code' || block.codeBlockStyle === 'indented') return false;
  const marker = FENCE_MARKER.exec(block.raw)![0];
  const closingLine = new RegExp(`^\n {0,3}${marker}+$`);
  const source = block.raw.trimEnd();
  return !closingLine.test(source.slice(source.lastIndexOf('\n')));
}

/** With a newline after every line, which marked leaves off the last. */
export const codeOf = ({ text }: Tokens.Code): string => (!text || text.endsWith('\n') ? text : `${text}\n`);
