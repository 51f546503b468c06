import type { Approval, Message } from '../../core/model.js';
import { isAsking, isOpen, toolsOf } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { asObject, listOf } from '../http/decoding.js';
import { RawJson } from '../http/raw-json.js';
import { findCall, liveTools, updateOf } from '../http/live-calls.js';
import type { Run } from '../http/runner.js';
import { partWire, type Interrupt } from './wire.js';

const NOTE_FIELDS = ['reason', 'note', 'feedback', 'comment'];

/** Shows a run's interrupts, each id once, and returns what their answers will need. */
export function askAll(run: Run, link: Link, interrupts: unknown): Interrupt[] {
  const byId = new Map(listOf(interrupts).map((interrupt) => [asText(interrupt.id), interrupt]));
  return [...byId].flatMap(([id, fields]) => (id ? ask(run, link, id, fields) : []));
}

/** Shows an interrupt as an approval, with the choices that its `responseSchema` has room for. */
function ask(run: Run, link: Link, id: string, interrupt: Fields): Interrupt {
  const { reason, message, toolCallId, responseSchema, expiresAt } = interrupt;
  const { type = reason === 'confirmation' && !toolCallId ? 'boolean' : 'object', properties }: Fields =
    Object(responseSchema);
  const fields = asObject(properties);
  const isYesOrNo = fields ? 'approved' in fields : type === 'object' && reason !== 'input_required';
  const answer = isYesOrNo ? 'approved' : type === 'boolean' ? type : 'form';
  const noteField = isYesOrNo ? NOTE_FIELDS.find((field) => fields?.[field]) : undefined;

  const found = findCall(link, asText(toolCallId));
  const call = found && answer !== 'form' && isOpen(found) && !isAsking(found) ? found : undefined;
  const choices: Approval['choices'][number][] = answer === 'form' ? ['reject'] : ['approve', 'reject'];
  if (answer === 'form' ? fields : call && fields?.editedArgs) choices.push('edit');
  if (noteField) choices.push('note');

  const { callId, within } = call ? updateOf(link, call) : { callId: id, within: [] };
  if (!call) {
    const blanks = Object.entries(answer === 'form' ? { ...fields } : {}).map(([key, field]) => [key, blank(field)]);
    const argsText = JSON.stringify(Object.fromEntries(blanks));
    run.emit({ type: 'tool-call', callId, name: asText(reason) ?? '', argsText, wire: { notCall: true } });
  }
  // A deadline that is already past says more about the clocks than about the approval.
  const deadline = Date.parse(`${asText(expiresAt)}`) - run.clockOffset;
  const approval = { id, choices, reason: asText(message), expiresAt: deadline > Date.now() ? deadline : undefined };
  run.emit({ type: 'approval', callId, within, approval });
  return { id, answer, noteField };
}

function blank(field: unknown): unknown {
  const { type, default: value }: Fields = Object(field);
  return value ?? (type === 'boolean' ? false : type === 'number' || type === 'integer' ? 0 : '');
}

const isLate = ({ expiresAt = Infinity }: Approval, now: number): boolean => expiresAt <= now;

/** The `resume` entry for an interrupt. One that was left, or is past its time, can only be cancelled. */
export function answer({ id, answer, noteField }: Interrupt, reply: Message | undefined, now: number): object {
  const approval = toolsOf(reply?.parts).findLast((tool) => tool.approval?.id === id)?.approval;
  const decision = approval?.decision;
  const editedArgs = decision?.type === 'edit' ? new RawJson(decision.argsText) : undefined;
  if (!decision || isLate(approval, now) || (answer === 'form' && !editedArgs)) {
    return { interruptId: id, status: 'cancelled' };
  }
  const approved = decision.type !== 'reject';
  const note = noteField && decision.note && { [noteField]: decision.note };
  const payloads = { approved: { approved, editedArgs, ...(note || {}) }, boolean: approved, form: editedArgs };
  return { interruptId: id, status: 'resolved', payload: payloads[answer] };
}

/** The server has the answers: closes the cards that no result will come for. */
export function settle(run: Run, link: Link, now: number): void {
  for (const tool of liveTools(link)) {
    const { approval } = tool;
    if (!approval || !isOpen(tool)) continue;
    const late = isLate(approval, now);
    if (late || partWire(tool).notCall) run.emit({ ...updateOf(link, tool), state: late ? 'expired' : 'done' });
  }
}
