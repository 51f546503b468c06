import type { Message } from '../../core/model.js';

/** A message that is drawn, below a gap that stands for those that are not. */
export interface Row {
  readonly message: Message;
  readonly gap: number;
}

const GUESSED_HEIGHT = { user: 80, assistant: 200, system: 0 };

/** Where messages lie, going by the heights they had when last drawn. It knows nothing of the DOM. */
export class RowPlan {
  readonly heights = new Map<string, number>();

  heightOf({ id, role }: Message): number {
    return this.heights.get(id) ?? GUESSED_HEIGHT[role];
  }

  /** The first message that fits, and where it starts. With none, the end of the list. */
  find(
    messages: readonly Message[],
    fits: (message: Message, bottom: number) => boolean,
  ): { message?: Message; top: number } {
    let top = 0;
    for (const message of messages) {
      const bottom = top + this.heightOf(message);
      if (fits(message, bottom)) return { message, top };
      top = bottom;
    }
    return { top };
  }

  /** The messages between `from` and `to`, with the pinned one and the last, which holds the list's end in place. */
  rows(messages: readonly Message[], from: number, to: number, pinned?: string): Row[] {
    const rows: Row[] = [];
    let top = 0;
    let gap = 0;
    messages.forEach((message, index) => {
      const height = this.heightOf(message);
      const isInRange = top + height > from && top < to;
      const isWanted = isInRange || message.id === pinned || index === messages.length - 1;
      if (isWanted && message.role !== 'system') {
        rows.push({ message, gap });
        gap = 0;
      } else gap += height;
      top += height;
    });
    return rows;
  }
}
