import type { Definitions } from './lex-blocks.js';
import type { Child, Shape } from './patch.js';

export interface Fence {
  /** Every line ends with a newline, the last too. */
  readonly code: string;
  readonly language: string;
  /** It has not closed yet. */
  readonly streaming: boolean;
}

export interface Image {
  readonly url: string;
  readonly alt: string;
  readonly title?: string;
}

/** What the renderer asks of its user. When an answer changes, call the renderer's `invalidate()`. */
export interface Host {
  labels(): Readonly<Record<'markdownTable' | 'markdownDetails' | 'markdownTask' | 'markdownFootnotes', string>>;
  /** Gives the module if it is here. If not, starts to load it. */
  loadMath(): typeof import('./lazy/math.js') | undefined;
  /** Gives the module if it is here. If not, starts to load it. */
  loadEntities(): typeof import('./lazy/entities.js') | undefined;
  code(fence: Fence): Shape;
  image(image: Image): Child;
  reasoning(text: string, streaming: boolean): Shape;
}

/**
 * What drawing any part of one text needs.
 *
 * The drawing functions also take `live`, which is true only for the part at the very end of a streaming text: the
 * block, item or cell that the next chunk may continue.
 */
export interface Context {
  readonly host: Host;
  readonly definitions: Definitions;
  /** The labels of the footnotes, in the order of their numbers. */
  readonly footnotes: readonly string[];
  readonly streaming: boolean;
  /** Counts work against the budget of the pass. The unit is the cost of one character of plain text. */
  spend(cost: number): void;
}
