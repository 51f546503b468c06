/** marked's block lexer, with what models write beside GFM, and without raw HTML. */
import { Lexer, Tokenizer, type Links, type Token, type Tokens } from 'marked';

/** Anything nested deeper is plain text. */
export const MAX_DEPTH = 64;
/** Each level reads its text again, so the characters read at all levels together are limited too. */
const MAX_NESTED_WORK = 700_000;
/** Rules that are tried at each line may read on to the next blank one. This limits the sum. */
const MAX_LOOKAHEAD = 2_000_000;
export const MAX_COLUMNS = 100;

export interface Table extends Tokens.Table {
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
  | { type: 'math'; raw: string; text: string; closed: boolean }
  | { type: 'plain' | 'detailsEnd' | 'def' | 'space'; raw: string };

/** Links by their label, and footnotes by `^label`. */
export type Definitions = Record<string, Links[string] & { note?: Block[] }>;

/** A formula on lines of its own. It may hold blank lines only if its opener stands alone. */
const MATH =
  /^ {0,3}(?:\$\$(?!\$)|\\\[(?![\w\]]))(?: *(?=\n)((?:(?!\$\$|\\\])[^]){0,4000})|((?:(?!\$\$|\\\]|\n\n)[^]){0,4000}))(?:(\$\$|\\\]) *(?:\n|$)|$)/;
const DETAILS = /^ *<details( open(?:="\w*")?)? *>\s*(?:<summary>([^]{0,999}?)<\/summary> *)?/i;
const DETAILS_END = /^ *<\/details> */i;
const NOTE = /^ {0,3}\[(\^[^\s\]]+)\]: *(.*(?:\n+(?: {2}|\t).*|\n(?=\p{L}).*)*)/u;
/** Where one of those may end a paragraph. */
const INTERRUPTION = /\n {0,3}(?:\$\$|\\\[|\[\^[^\s\]]+\]:)|<\/details> *$/im;

/** A code span or a formula, in which a pipe does not end a table cell. */
export const VERBATIM = /(`+)[^`\n]+\1|\$[^\s\d$|][^\s$]*\$|\$\|[^\s$]+\$/g;

const untilBlank = (source: string): string => source.split('\n\n', 1)[0]!;

class BlockTokenizer extends Tokenizer {
  #lookahead = 0;

  /** Our own blocks take the place of HTML blocks. Other tags are left to be a paragraph's text. */
  override html(source: string): Tokens.HTML | undefined {
    return this.#ownBlock(source) as Tokens.HTML | undefined;
  }

  #ownBlock(source: string): Block | undefined {
    if ((this.#lookahead += untilBlank(source).length) > MAX_LOOKAHEAD) return { type: 'plain', raw: source };
    let match;
    if ((match = MATH.exec(source))) {
      return { type: 'math', raw: match[0], text: match[1] ?? match[2]!, closed: !!match[3] };
    }
    if ((match = DETAILS.exec(source))) {
      return { type: 'details', raw: match[0], open: !!match[1], summary: match[2] };
    }
    if ((match = DETAILS_END.exec(source))) return { type: 'detailsEnd', raw: match[0] };
    if ((match = NOTE.exec(source))) {
      const note = this.lexer.blockTokens(match[2]!.replace(/^(?: {2,4}|\t)/gm, '')) as Block[];
      (this.lexer.tokens.links as Definitions)[match[1]!.toLowerCase()] ??= { href: '', note };
      return { type: 'def', raw: match[0] };
    }
  }

  /** A lone `=` inside a formula underlines no heading. */
  override lheading(source: string): Tokens.Heading | undefined {
    const heading = super.lheading(source);
    if (heading && !INTERRUPTION.test(heading.raw)) return heading;
  }

  override table(source: string): Table | undefined {
    const [, header, rule] = /^(.*)\n([ \t|:-]+)/.exec(source) ?? [];
    if (!rule || rule.split('|').length > MAX_COLUMNS + 2) return;
    const masked = header!.replace(VERBATIM, (span) => span.replaceAll('|', '+'));
    const table = super.table(masked + source.slice(masked.length));
    const raw = source.slice(0, table?.raw.length);
    return table && { ...table, raw, lines: raw.trimEnd().split('\n') };
  }
}

class BlockLexer extends Lexer {
  #depth = 0;
  #work = 0;

  override blockTokens<T extends Token[]>(source: string, tokens = [] as Token[] as T, clipped?: boolean): T {
    if (this.#depth && (this.#depth > MAX_DEPTH || (this.#work += source.length) > MAX_NESTED_WORK)) {
      tokens.push({ type: 'plain', raw: source });
    } else {
      this.#depth++;
      super.blockTokens(source, tokens, clipped);
      this.#depth--;
    }
    return tokens;
  }
}

/** The text inside the blocks is left for `lexInline`, which reads only what is drawn. */
export function lexBlocks(source: string): [Block[], Definitions] {
  const startBlock = [(rest: string): number => untilBlank(rest).search(INTERRUPTION)];
  const extensions = { renderers: {}, childTokens: {}, startBlock };
  const lexer = new BlockLexer({ gfm: true, tokenizer: new BlockTokenizer(), extensions });
  try {
    return [lexer.blockTokens(source) as Block[], lexer.tokens.links];
  } catch {
    // A long enough line overflows the stack of a regular expression.
    return [[{ type: 'plain', raw: source }], {}];
  }
}

export const isFence = (block: Block): block is Tokens.Code => block.type === 'code' && !block.codeBlockStyle;

export function isOpenFence(block: Block): boolean {
  if (!isFence(block)) return false;
  const [marker] = /`+|~+/.exec(block.raw)!;
  const source = block.raw.trimEnd();
  const lastLine = source.slice(source.lastIndexOf('\n'));
  return !new RegExp(`^\n {0,3}${marker}+$`).test(lastLine);
}

/** With a newline after every line, which marked leaves off the last. */
export const codeOf = ({ text }: Tokens.Code): string => (!text || text.endsWith('\n') ? text : `${text}\n`);
