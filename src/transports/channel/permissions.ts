import type { Approval, Decision } from '../../core/model.js';
import { toolsOf } from '../../core/select.js';
import { newId } from '../../core/state.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { mayRound, sourceAt } from '../json.js';
import type { Reply } from './reply.js';

const RESULTS = { approve: 'yes', always: 'always', reject: 'no', edit: 'no' };

/** A run's permission requests. The server has one slot and answers carry no id, so only the newest is answerable. */
export class Permissions {
  constructor(
    private readonly link: Link,
    private readonly write: (frame: object) => void,
  ) {}

  request(reply: Reply, { toolName, input }: Fields, source: string): void {
    // An older request is closed first, because an answer meant for it would now reach this one.
    this.#updateAll('open', { status: 'lost' });
    const argsText = mayRound(source) ? sourceAt(source, ['input']) : JSON.stringify(input ?? undefined);
    reply.requestApproval(newId(), asText(toolName), argsText);
  }

  decide(reply: Reply | undefined, id: string, { type }: Decision): void {
    this.write({ type: 'permission', result: RESULTS[type] });
    if (type === 'reject') reply?.reject(id);
  }

  /** `stop` does not release an open request. */
  rejectOpen(reply: Reply): void {
    const decision = { type: 'reject' } as const;
    for (const { id, status } of this.#approvals()) if (status === 'open') this.decide(reply, id, decision);
    this.#updateAll('open', { status: 'decided', decision });
  }

  /** Once the run is over, a lost request blocks nothing. */
  close(): void {
    this.#updateAll('lost', { status: 'closed' });
  }

  #approvals(): Approval[] {
    return toolsOf(this.link.getSnapshot().live?.parts).flatMap(({ approval }) => approval ?? []);
  }

  #updateAll(withStatus: Approval['status'], changes: Partial<Approval>): void {
    for (const { id, status } of this.#approvals()) {
      if (status === withStatus) this.link.emit({ type: 'approval-update', id, changes });
    }
  }
}
