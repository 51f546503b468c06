import type { Approval, Message } from '../../core/model.js';
import { isAsking, isOpen, toolAsking, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import type { Link } from '../../core/transport.js';
import { asObject, asText, listOf, type Fields } from '../fields.js';
import { RawJson } from '../http/raw-json.js';
import { findCall, liveTools, updateOf } from '../http/live-calls.js';
import type { Run } from '../http/protocol.js';
import { partWire, replyWire, type Interrupt } from './wire.js';

const NOTE_FIELDS = ['reason', 'note', 'feedback', 'comment'];

/** Shows a run's interrupts, each id once, and returns what their answers will need. */
export function showInterrupts(run: Run, link: Link, interrupts: unknown): Interrupt[] {
  const byId = new Map(listOf(interrupts).map((interrupt) => [asText(interrupt.id), interrupt]));
  return [...byId].flatMap(([id, fields]) => (id ? showInterrupt(run, link, id, fields) : []));
}

/** Shows an interrupt as an approval, with the choices that its `responseSchema` has room for. */
function showInterrupt(run: Run, link: Link, id: string, interrupt: Fields): Interrupt {
  const { reason, message, toolCallId, responseSchema, expiresAt } = interrupt;
  const fields = asObject(Object(responseSchema).properties);
  const answer = answerShape(interrupt, fields);
  const isForm = answer === 'form';
  const noteField = answer === 'approved' ? NOTE_FIELDS.find((field) => fields?.[field]) : undefined;

  const found = findCall(link, asText(toolCallId));
  const call = found && !isForm && isOpen(found) && !isAsking(found) ? found : undefined;
  const choices: Approval['choices'][number][] = isForm ? ['reject'] : ['approve', 'reject'];
  const isEditable = isForm ? fields : call && fields?.editedArgs;
  if (isEditable) choices.push('edit');
  if (noteField) choices.push('note');

  // An interrupt that is about no call gets a card of its own.
  const { callId, within } = call ? updateOf(link, call) : { callId: id, within: [] };
  if (!call) {
    const argsText = JSON.stringify(isForm ? emptyForm(fields) : {});
    run.emit({ type: 'tool-call', callId, name: asText(reason) ?? '', argsText, wire: { notCall: true } });
  }
  const deadline = run.localDeadline(Date.parse(asText(expiresAt) ?? ''));
  const approval = { id, choices, reason: asText(message), expiresAt: deadline };
  run.emit({ type: 'approval', callId, within, approval });
  return { id, answer, noteField };
}

/** `fields` are the properties of the interrupt's `responseSchema`, if it has any. */
function answerShape({ reason, toolCallId, responseSchema }: Fields, fields?: Fields): Interrupt['answer'] {
  const impliedType = reason === 'confirmation' && !toolCallId ? 'boolean' : 'object';
  const { type = impliedType }: Fields = Object(responseSchema);
  const isApproval = fields ? 'approved' in fields : type === 'object' && reason !== 'input_required';
  if (isApproval) return 'approved';
  return type === 'boolean' ? 'boolean' : 'form';
}

const emptyForm = (fields: Fields = {}): Fields =>
  Object.fromEntries(Object.entries(fields).map(([name, schema]) => [name, initialValue(Object(schema))]));

function initialValue({ type, default: value }: Fields): unknown {
  if (value != null) return value;
  if (type === 'boolean') return false;
  return type === 'number' || type === 'integer' ? 0 : '';
}

/** Whether an approval's time was up when the reply's last decision was made, and the answers were sent. */
function isExpired({ expiresAt = Infinity }: Approval, reply: Message | undefined): boolean {
  // A call's time starts at its decision. The clock would not do, since a replay may come much later.
  return toolsOf(reply?.parts).some(({ approval, startedAt = 0 }) => approval?.decision && expiresAt <= startedAt);
}

/** The interrupts that the next run must answer: those of the thread's latest run, whichever branch it is on. */
export function openInterrupts({ tree, live }: ChatState): readonly Interrupt[] {
  if (live?.wire) return replyWire(live).interrupts ?? [];
  const replies = tree.map(({ message }) => message).filter(({ wire }) => wire);
  const latest = replies.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0)).at(-1);
  return replyWire(latest).interrupts ?? [];
}

/** The `resume` entry for an interrupt. One that was left, or is past its time, can only be cancelled. */
export function resumeEntry({ id, answer, noteField }: Interrupt, reply: Message | undefined): object {
  const approval = toolAsking(reply, id)?.approval;
  const decision = approval?.decision;
  const editedArgs = decision?.type === 'edit' ? new RawJson(decision.argsText) : undefined;
  if (!decision || isExpired(approval, reply) || (answer === 'form' && !editedArgs)) {
    return { interruptId: id, status: 'cancelled' };
  }
  const approved = decision.type !== 'reject';
  const note = noteField && decision.note ? { [noteField]: decision.note } : {};
  const payloads = { approved: { approved, editedArgs, ...note }, boolean: approved, form: editedArgs };
  return { interruptId: id, status: 'resolved', payload: payloads[answer] };
}

/** The server has the answers: closes the cards that no result will come for. */
export function closeAnswered(run: Run, link: Link): void {
  const { live } = link.getSnapshot();
  for (const tool of liveTools(link)) {
    const { approval } = tool;
    if (!approval || !isOpen(tool)) continue;
    if (isExpired(approval, live)) run.emit({ ...updateOf(link, tool), state: 'expired' });
    else if (partWire(tool).notCall) run.emit({ ...updateOf(link, tool), state: 'done' });
  }
}
