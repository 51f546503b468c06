import type { Approval } from '../../core/model.js';

const ARMING_MS = 500;

/** Keeps a click or a key that was meant for something else from landing on a decision. */
export class ClickGuard {
  #approval?: Approval;
  #subject?: string;
  #timer?: ReturnType<typeof setTimeout>;
  #answered?: Approval;

  constructor(private readonly onChange: () => void) {}

  get isReady(): boolean {
    return !this.#timer && this.#answered !== this.#approval;
  }

  /** Holds clicks back for a moment whenever `subject`, which stands for what the card asks, has changed. */
  observe(approval: Approval, subject: string): void {
    this.#approval = approval;
    if (subject === this.#subject) return;
    this.#subject = subject;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.onChange();
    }, ARMING_MS);
  }

  /** Lets one decision through for each state of the approval. */
  admit(event: MouseEvent): boolean {
    const isDoubleClick = event.detail > 1;
    if (!this.isReady || isDoubleClick) return false;
    this.#answered = this.#approval;
    this.onChange();
    return true;
  }
}
