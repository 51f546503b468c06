import type { Definitions } from './lex-blocks.js';
import type { Child, Shape } from './patch.js';

/** What few replies need, and so loads on demand. Until one is here, its part of the text is drawn plainly. */
export interface Extras {
  cjk: typeof import('./extras/cjk.js');
  entities: typeof import('./extras/entities.js');
  footnotes: typeof import('./extras/footnotes.js');
  longTable: typeof import('./extras/long-table.js');
  math: typeof import('./extras/math.js');
}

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
  extra<Name extends keyof Extras>(name: Name): Extras[Name] | undefined;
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
