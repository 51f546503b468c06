import type { Approval, Decision } from '../../core/model.js';
import { toolsOf } from '../../core/select.js';
import { newId } from '../../core/state.js';
import type { Link } from '../../core/transport.js';
import { sourceAt } from '../exact-json.js';
import { asText, type Fields } from '../fields.js';
import { mayRound } from '../limits.js';
import type { Reply } from './reply.js';

const RESULTS = { approve: 'yes', always: 'always', reject: 'no', edit: 'no' };

/** A run's permission requests. The server has one slot and answers carry no id, so only the newest is answerable. */
export class Permissions {
  constructor(
    private readonly link: Link,
    private readonly write: (frame: object) => void,
  ) {}

  ask(reply: Reply, { toolName, input }: Fields, source: string): void {
    // First, because an answer meant for the older one would now reach this one.
    this.#change('open', { status: 'lost' });
    const argsText = mayRound(source) ? sourceAt(source, ['input']) : JSON.stringify(input ?? undefined);
    reply.ask(newId(), asText(toolName), argsText);
  }

  decide(reply: Reply | undefined, id: string, { type }: Decision): void {
    this.write({ type: 'permission', result: RESULTS[type] });
    if (type === 'reject') reply?.reject(id);
  }

  /** `stop` does not release an open request. */
  rejectOpen(reply: Reply): void {
    const decision = { type: 'reject' } as const;
    for (const { id, status } of this.#approvals()) if (status === 'open') this.decide(reply, id, decision);
    this.#change('open', { status: 'decided', decision });
  }

  /** Once the run is over, a lost request blocks nothing. */
  close(): void {
    this.#change('lost', { status: 'closed' });
  }

  #approvals(): Approval[] {
    return toolsOf(this.link.getSnapshot().live?.parts).flatMap(({ approval }) => approval ?? []);
  }

  #change(from: Approval['status'], changes: Partial<Approval>): void {
    for (const { id, status } of this.#approvals()) {
      if (status === from) this.link.emit({ type: 'approval-update', id, changes });
    }
  }
}
