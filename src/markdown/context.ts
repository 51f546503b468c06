import type { Definitions } from './lex-blocks.js';
import type { Child, Shape } from './patch.js';

export interface Fence {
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

/** What the renderer asks of its user. When an answer changes, call `invalidate()`. */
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

/** What drawing any part of one text needs. */
export interface Context {
  readonly host: Host;
  readonly definitions: Definitions;
  /** The labels of the footnotes, in the order of their numbers. */
  readonly notes: readonly string[];
  readonly streaming: boolean;
  /** Counts characters read against the budget of the pass. */
  spend(length: number): void;
}
