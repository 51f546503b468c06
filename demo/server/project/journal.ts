import { Refusal } from '../refusal.js';
import type { FileChange, Workspace } from './workspace.js';

/** Remembers which turn made each change, so that turns can be undone. A turn is one run of the agent. */
export class Journal {
  #entries: { turn: number; change: FileChange }[] = [];
  #lastTurn = 0;

  constructor(private readonly workspace: Workspace) {}

  /** The turns that changed a file, oldest first. */
  get turns(): number[] {
    return [...new Set(this.#entries.map(({ turn }) => turn))];
  }

  /** Gives the function that records a turn's changes. The turn gets its number at the first. */
  startTurn(): (change: FileChange) => void {
    let turn: number | undefined;
    return (change) => this.#entries.push({ turn: (turn ??= ++this.#lastTurn), change });
  }

  /** Puts the files back as they were before `turn`, and says what it did. */
  rollBack(turn: number): string {
    const first = this.#entries.findIndex((entry) => entry.turn === turn);
    if (first < 0) throw new Refusal(`Turn ${turn} has no changes to roll back.`);
    const paths = new Set<string>();
    for (const { change } of this.#entries.slice(first).reverse()) {
      this.workspace.undo(change);
      this.#entries.pop();
      paths.add(change.path);
    }
    return `Rolled back to before turn ${turn}: restored ${[...paths].join(', ')}.`;
  }
}
