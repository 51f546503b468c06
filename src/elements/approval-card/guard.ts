import type { Approval } from '../../core/model.js';
import type { WfApprovalCard } from './approval-card.js';

const ARMING_MS = 500;

/** Keeps a click or a key that was meant for something else from landing on a decision. */
class Guard {
  #approval?: Approval;
  #subject?: string;
  #timer?: ReturnType<typeof setTimeout>;
  #answered?: Approval;

  constructor(private readonly host: WfApprovalCard) {}

  get isReady(): boolean {
    return !this.#timer && this.#answered !== this.#approval;
  }

  /** Arms anew for another request, and when a neighbour opens or closes, which slides this card under the pointer. */
  observe(approval: Approval): void {
    this.#approval = approval;
    const subject = `${this.host.call?.id} ${approval.id} ${this.host.asking.length} ${approval.argsText}`;
    if (subject === this.#subject) return;
    this.#subject = subject;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.host.requestUpdate();
    }, ARMING_MS);
  }

  /** Lets one decision through for each state of the approval. */
  admit(event: MouseEvent): boolean {
    if (!this.isReady || event.detail > 1) return false;
    this.#answered = this.#approval;
    this.host.requestUpdate();
    return true;
  }
}

const guards = new WeakMap<WfApprovalCard, Guard>();

export function guardOf(host: WfApprovalCard, approval: Approval): Guard {
  const guard = guards.get(host) ?? new Guard(host);
  guards.set(host, guard);
  guard.observe(approval);
  return guard;
}
