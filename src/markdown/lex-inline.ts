/** marked's inline lexer, with formulas and footnote references, and with `~~` as the only way to strike. */
import { Lexer, type Links, type MarkedToken, type Token, type Tokenizer } from 'marked';
import { MAX_DEPTH } from './lex-blocks.js';

export type Inline =
  MarkedToken | { type: 'math'; raw: string; text: string; display: boolean } | { type: 'note'; raw: string };

/**
 * Between single dollars, a formula hugs both and no word follows, so prices and `$HOME` stay text. `\[1\]` and
 * `\[words\]` are escaped brackets.
 */
const MATH =
  /\$\$([^`$]+)\$\$|\\\[(?![\p{L}\d\s,.]{2,}\\\]|[\d\\]\\\]|\\\\)([^`]+?)\\\]|\\\(([^`]+?)\\\)|(?<![\w$\\])\$(?![\s,.)])((?:\\.|[^`$\\\n])+)(?<![\s(]|\*\*)\$(?![\w{])/u;
const MATH_OR_NOTE = new RegExp(`^(?:${MATH.source}|\\[\\^[^\\s\\]]+\\](?!\\())`, 'u');
/** What emphasis and strikethrough must not find their closers in. */
const MASKED = new RegExp(`${MATH.source}|(?<!~)~(?!~)`, 'gu');
/** Matching emphasis takes time that grows with the square of the markers. */
const MAX_MARKERS = 800;

function mathOrNote(source: string, tokens: Token[]): Inline | undefined {
  const [raw, dollars, brackets, parentheses, dollar] = MATH_OR_NOTE.exec(source) ?? [];
  if (!raw || (dollar && /[\w$]/.test(tokens.at(-1)?.raw.at(-1) ?? ''))) return;
  const text = dollars ?? brackets ?? parentheses ?? dollar;
  return text ? { type: 'math', raw, text, display: !!(dollars ?? brackets) } : { type: 'note', raw };
}

class InlineLexer extends Lexer {
  #depth = 0;

  override inlineTokens(source: string): Token[] {
    if (this.#depth > MAX_DEPTH) return plain(source);
    this.#depth++;
    const tokens = super.inlineTokens(source);
    this.#depth--;
    return tokens;
  }
}

const plain = (raw: string): Inline[] => [{ type: 'escape', raw, text: raw }];

const hooks = { emStrongMask: (source: string) => source.replace(MASKED, ({ length }) => '+'.repeat(length)) };
const extensions = { inline: [mathOrNote], startInline: [(rest: string) => rest.indexOf('$')] };

export function lexInline(source: string, links: Links, tokenizer?: Tokenizer): Inline[] {
  if (source.split(/[*_~[<]/).length > MAX_MARKERS) return plain(source);
  // marked has faster paths for text that needs no extension.
  const extended = /[$~]|\\[([]|\[\^/.test(source) && ({ hooks, extensions } as object);
  const lexer = new InlineLexer({ gfm: true, tokenizer, ...extended });
  lexer.tokens.links = links;
  return lexer.inlineTokens(source) as Inline[];
}
