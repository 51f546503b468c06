import { lexBlocks, type Block, type Definitions, type Lexed } from './lex-blocks.js';
import { cutUnfinished, joinAtSeam, type Seam } from './seam.js';

/** Text is finished off in windows of about this many characters. What lies past the last is lexed on each update. */
const WINDOW = 400;
/** A block that offers no cut in this much, such as an endless quote, ends here and starts again. */
const MAX_WINDOW = 50_000;
/** How many characters one call may lex in windows. */
const CALL_BUDGET = 50_000;
const BETWEEN_BLOCKS: Seam = { reopener: '', depth: 0 };

/** A window never ends on a blank line, since what that means depends on the line after it. */
const END_OF_FILLED_LINE = /\S[ \t]*\n/g;

export interface Progress extends Lexed {
  /** False if there was too much text for one call. */
  readonly isComplete: boolean;
}

/**
 * Lexes a growing text, without lexing its finished part again. Windows and cuts follow from the text alone, never
 * from how it arrived, so every chunking gives the same blocks.
 */
export class IncrementalLexer {
  #finishedBlocks: Block[] = [];
  #finishedDefinitions: Definitions = Object.create(null);
  /** How the finished blocks join on to the rest. */
  #seam = BETWEEN_BLOCKS;
  /** Where the unfinished text starts. */
  #windowStart = 0;
  #minWindowLength = WINDOW;

  /** `text` must start with the text of the call before. */
  lex(text: string): Progress {
    let budget = CALL_BUDGET;
    for (let window = this.#nextWindow(text); window; window = this.#nextWindow(text)) {
      if (budget < 0)
        return { blocks: this.#finishedBlocks, definitions: this.#finishedDefinitions, isComplete: false };
      budget -= window.length;
      this.#lexWindow(window);
    }
    const tail = lexBlocks(this.#seam.reopener + text.slice(this.#windowStart));
    return {
      blocks: joinAtSeam(this.#finishedBlocks, tail.blocks, this.#seam.depth),
      // The first definition of a label wins.
      definitions: Object.assign(Object.create(null), tail.definitions, this.#finishedDefinitions),
      isComplete: true,
    };
  }

  /** Undefined if too little text has arrived to fill one. */
  #nextWindow(text: string): string | undefined {
    END_OF_FILLED_LINE.lastIndex = this.#windowStart + this.#minWindowLength;
    if (!END_OF_FILLED_LINE.test(text)) return undefined;
    return text.slice(this.#windowStart, END_OF_FILLED_LINE.lastIndex);
  }

  /** Finishes as much of the window as later text cannot change. If that is none of it, the next is twice as long. */
  #lexWindow(window: string): void {
    const source = this.#seam.reopener + window;
    const lexed = lexBlocks(source);
    const { seam, unfinishedLength } = cutUnfinished(lexed.blocks, source);
    if (unfinishedLength < window.length) {
      this.#finish(lexed, seam, window.length - unfinishedLength);
      this.#minWindowLength = unfinishedLength + WINDOW;
    } else if (window.length < MAX_WINDOW) {
      this.#minWindowLength = window.length * 2;
    } else {
      // Lexed again, because the cut took the block out.
      this.#finish(lexBlocks(source), BETWEEN_BLOCKS, window.length);
      this.#minWindowLength = WINDOW;
    }
  }

  #finish({ blocks, definitions }: Lexed, seam: Seam, length: number): void {
    for (const [label, definition] of Object.entries(definitions)) this.#finishedDefinitions[label] ??= definition;
    this.#finishedBlocks = joinAtSeam(this.#finishedBlocks, blocks, this.#seam.depth);
    this.#seam = seam;
    this.#windowStart += length;
  }
}
