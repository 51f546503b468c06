import type { Context, Host } from './context.js';
import { drawBlocks } from './draw-blocks.js';
import { drawFootnotes, orderFootnotes } from './draw-footnotes.js';
import { IncrementalLexer } from './incremental-lexer.js';
import type { Block, Definitions } from './lex-blocks.js';
import { Patcher } from './patch.js';
import { splitThought } from './thought.js';
import { withoutUndecidedEnd } from './unfinished.js';

const CARRIAGE_RETURN = /\r\n?/g;

/** Turns a growing text into the children of `root`. */
export class MarkdownRenderer {
  readonly #root: Node;
  readonly #host: Host;
  readonly #patcher = new Patcher();
  #lexer = new IncrementalLexer();
  /** What the lexer was last given. */
  #lexedText = '';

  constructor(root: Node, host: Host) {
    this.#root = root;
    this.#host = host;
  }

  /** Makes the next `render` draw finished text again too. Nodes that come out the same are kept. */
  invalidate(): void {
    this.#patcher.invalidate();
  }

  /** Draws `source`, the whole text so far. Returns false if it was too much for one task: call again in the next. */
  render(source: string, streaming: boolean): boolean {
    const host = this.#host;
    const patcher = this.#patcher;
    const { thought, isThinking, answer } = splitThought(source.replace(CARRIAGE_RETURN, '\n'), streaming);

    const hasOnlyGrown = answer.slice(0, this.#lexedText.length) === this.#lexedText;
    if (!hasOnlyGrown) {
      this.#lexer = new IncrementalLexer();
      this.invalidate();
    }
    this.#lexedText = streaming ? withoutUndecidedEnd(answer) : answer;
    const { blocks, definitions, isComplete } = this.#lexer.lex(this.#lexedText);

    const footnotes = orderFootnotes(answer, definitions);
    const context: Context = { host, definitions, footnotes, streaming, spend: (cost) => patcher.spend(cost) };
    const live = streaming && mayContinue(blocks.at(-1), this.#lexedText);
    const children = drawBlocks(context, blocks, live, 'top');
    if (thought) children.unshift(host.reasoning(thought, isThinking));
    if (footnotes.length > 0) {
      children.push(drawFootnotes(context, (content, isLive) => drawBlocks(context, content, isLive, 'nested')));
    }

    patcher.definitionsKey = definitionsKey(definitions, footnotes, streaming);
    const isPatched = patcher.pass(this.#root, children);
    return isPatched && isComplete;
  }
}

/** After a blank line, a paragraph is over and its unclosed markers are text. These blocks can span blank lines. */
function mayContinue(last: Block | undefined, text: string): boolean {
  return !text.endsWith('\n\n') || last?.type === 'code' || last?.type === 'math' || last?.type === 'list';
}

/** All that a reference is drawn from. A footnote's own content is no part of that. */
function definitionsKey(definitions: Definitions, footnotes: string[], streaming: boolean): string {
  const links = Object.entries(definitions).map(([label, { href, title }]) => [label, href, title]);
  return JSON.stringify([streaming, footnotes, links]);
}
