import { lexBlocks, type Block, type Definitions } from './lex-blocks.js';
import { cut, join, type Seam } from './seam.js';

/** Text is finished off in windows of about this many characters. What lies past the last is lexed on each update. */
const WINDOW = 400;
/** A block that offers no cut in this much, such as an endless quote, ends here and starts again. */
const MAX_WINDOW = 50_000;
/** How much one call may lex in windows. */
const READ_BUDGET = 50_000;
const BETWEEN_BLOCKS: Seam = { head: '', depth: 0 };

const LINE_END = /\S[ \t]*\n/g;

/** The end of the next line that is not blank, or 0. What a blank line means depends on the line after it. */
function lineEnd(text: string, from: number): number {
  LINE_END.lastIndex = from;
  LINE_END.test(text);
  return LINE_END.lastIndex;
}

export interface Reading {
  readonly blocks: Block[];
  readonly definitions: Definitions;
  /** False if there was too much text for one call. */
  readonly complete: boolean;
}

/**
 * Lexes a growing text. Windows and cuts follow from the text alone, never from how it arrived, so every chunking
 * gives the same blocks.
 */
export class Reader {
  #blocks: Block[] = [];
  #definitions: Definitions = Object.create(null);
  #seam = BETWEEN_BLOCKS;
  #start = 0;
  #window = WINDOW;

  /** `text` must start with the text of the call before. */
  read(text: string): Reading {
    let budget = READ_BUDGET;
    for (let end; (end = lineEnd(text, this.#start + this.#window));) {
      if (budget < 0) return { blocks: this.#blocks, definitions: this.#definitions, complete: false };
      budget -= end - this.#start;
      this.#finish(text.slice(this.#start, end));
    }
    const [tail, definitions] = lexBlocks(this.#seam.head + text.slice(this.#start));
    return {
      blocks: join(this.#blocks, tail, this.#seam.depth),
      definitions: Object.assign(Object.create(null), definitions, this.#definitions),
      complete: true,
    };
  }

  #finish(window: string): void {
    const source = this.#seam.head + window;
    let [blocks, definitions] = lexBlocks(source);
    let seam = cut(blocks, source);
    if (seam.rest >= window.length) {
      this.#window = window.length * 2;
      if (window.length < MAX_WINDOW) return;
      [blocks, definitions] = lexBlocks(source);
      seam = { ...BETWEEN_BLOCKS, rest: 0 };
    }
    for (const label in definitions) this.#definitions[label] ??= definitions[label]!;
    this.#blocks = join(this.#blocks, blocks, this.#seam.depth);
    this.#seam = seam;
    this.#start += window.length - seam.rest;
    this.#window = seam.rest + WINDOW;
  }
}
