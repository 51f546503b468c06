import type { PartEvent, ToolChanges } from '../../core/events.js';
import type { Message } from '../../core/model.js';
import { isOpen } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { addUsage, failure, listOf, outputOf, sourceReader } from '../http/decoding.js';
import { findCall, updateOf } from '../http/live-calls.js';
import { SKIPPED, type Decoder, type Run, type WireEvent } from '../http/runner.js';
import { ask } from './interrupts.js';
import { catchUp } from './snapshot.js';
import { partWire, replyWire, type Interrupt, type PartWire } from './wire.js';

/** The agent, or a sub-agent whose events are nested in a card. */
interface Agent {
  readonly within?: readonly string[];
  /** The message being written, and whether its role has a place in a reply. */
  message?: PartWire;
  hidden?: boolean;
  /** The call that a `TOOL_CALL_CHUNK` opened. It ends when anything else starts. */
  chunked?: string;
}

/** Reads the events of one run. `onInterrupts` hears which interrupts the thread has open. */
export class AgUiDecoder implements Decoder {
  readonly #agents = new Map<unknown, Agent>([[undefined, {}]]);
  /** The calls whose arguments may still grow. */
  readonly #preparing = new Set<string>();
  readonly #cite = sourceReader((event) => this.run.emit(event));
  readonly #sealed: Record<string, unknown>;
  #patches: Fields[][];
  /** The reply as this run found it. */
  readonly #before?: Message;

  constructor(
    private readonly run: Run,
    private readonly link: Link,
    private readonly onInterrupts: (interrupts: readonly Interrupt[]) => void,
  ) {
    const { sealed, patches = [] } = replyWire((this.#before = this.#reply));
    this.#sealed = { ...sealed };
    this.#patches = [...patches];
    this.#keep([]);
  }

  get #reply(): Message | undefined {
    return this.link.getSnapshot().live;
  }

  read({ data }: Pick<WireEvent, 'data'>): boolean {
    const event: Fields = Object(data);
    const type = asText(event.type) ?? '';
    const agent = this.#agents.get(event.subagentRunId) ?? this.#agents.get(undefined)!;
    if (event !== data) this.run.emit(SKIPPED);

    // Before 1.0, reasoning came as THINKING_TEXT_MESSAGE_*.
    if (/_MESSAGE_(START|CONTENT|CHUNK|END)$/.test(type)) this.#say(agent, type, event);
    else if (type === 'TOOL_CALL_RESULT') this.#result(event);
    else if (type.startsWith('TOOL_CALL_')) this.#call(agent, type, event);
    else if (type.startsWith('SUBAGENT_')) this.#nest(type, event);
    else if (type === 'MESSAGES_SNAPSHOT') catchUp(this.link, event.messages, (data) => this.read({ data }));
    else if (type === 'STATE_SNAPSHOT') this.#patches = [[{ op: 'replace', path: '', value: event.snapshot }]];
    else if (type === 'STATE_DELTA') this.#patches.push(listOf(event.delta));
    else if (type === 'REASONING_ENCRYPTED_VALUE') this.#sealed[`${asText(event.entityId)}`] = event.encryptedValue;
    else if (type === 'RUN_FINISHED' || type === 'RUN_ERROR') this.#finish(type, event);
    else if (type === 'CUSTOM' && event.name === 'sources') listOf(event.value).forEach(this.#cite);
    else return /^(RUN|STEP|REASONING|THINKING|ACTIVITY|RAW|CUSTOM)(_|$)/.test(type);
    return true;
  }

  #emit({ within }: Agent, event: PartEvent): void {
    this.run.emit(within ? { ...event, within } : event);
  }

  #keep(interrupts: readonly Interrupt[]): void {
    this.run.emit({ type: 'wire', wire: { patches: [...this.#patches], sealed: { ...this.#sealed }, interrupts } });
    this.onInterrupts(interrupts);
  }

  #say(agent: Agent, eventType: string, { messageId, role, delta = '' }: Fields): void {
    const type = eventType.startsWith('TEXT') ? 'text' : 'reasoning';
    const id = asText(messageId) ?? agent.message?.id;
    const isNew = id !== agent.message?.id;
    if (eventType.endsWith('END')) return void (isNew || this.#emit(agent, { type: 'break' }));
    if (typeof delta !== 'string') return this.run.emit(SKIPPED);
    this.#closeCall(agent.chunked);
    if (isNew || !agent.message) {
      agent.message = { id };
      agent.hidden = /^(user|system|developer)$/.test(`${asText(role)}`);
      this.#emit(agent, { type: 'break' });
    }
    // Reasoning with no words is kept, for the encrypted value that may follow.
    if ((delta || type === 'reasoning') && !agent.hidden) this.#emit(agent, { type, text: delta, wire: agent.message });
  }

  #call(agent: Agent, type: string, { toolCallId, toolCallName, parentMessageId, delta }: Fields): void {
    const isChunk = type.endsWith('CHUNK');
    const callId = asText(toolCallId) ?? (isChunk ? agent.chunked : undefined);
    if (!callId) return this.run.emit(SKIPPED);
    if (type.endsWith('END')) return this.#closeCall(callId);
    if (!this.#preparing.has(callId)) {
      const known = findCall(this.link, callId);
      // Some servers announce a call again when they resume it.
      if (known?.approval && isOpen(known)) return;
      if (type.endsWith('ARGS')) return this.run.emit(SKIPPED);
      this.#closeCall(agent.chunked);
      agent.chunked = isChunk ? callId : undefined;
      this.#preparing.add(callId);
      const wire = { id: asText(parentMessageId) };
      this.#emit(agent, { type: 'tool-call', callId, name: asText(toolCallName) ?? '', state: 'preparing', wire });
    }
    if (typeof delta === 'string') this.#emit(agent, { type: 'tool-args', callId, text: delta });
  }

  #closeCall(callId = ''): void {
    const call = this.#preparing.delete(callId) && findCall(this.link, callId);
    if (call) this.run.emit({ ...updateOf(this.link, call), state: 'running', argsText: call.argsText || '{}' });
  }

  #result({ toolCallId, messageId, content = '', error }: Fields): void {
    const callId = asText(toolCallId) ?? '';
    this.#closeCall(callId);
    const call = findCall(this.link, callId);
    const parts = listOf(content);
    const isParts =
      parts.length && parts.every(({ type }) => /^(text|image|audio|video|document)$/.test(`${asText(type)}`));
    const shown: ToolChanges = typeof content === 'string' ? outputOf(content) : { output: content };
    const wire = {
      ...partWire(call),
      resultId: asText(messageId),
      content: isParts || typeof content === 'string' ? content : undefined,
    };
    // A server may answer a rejection with a result that says so.
    const state = call?.state === 'rejected' || call?.state === 'expired' ? call.state : error ? 'failed' : 'done';
    const target = call ? updateOf(this.link, call) : ({ type: 'tool-update', callId } as const);
    this.run.emit({ ...target, ...shown, state, error: asText(error), wire });
    for (const { metadata } of parts) {
      const { url, source, title }: Fields = Object(metadata);
      if (url ?? source) this.#cite({ url: url ?? source, title });
    }
  }

  #nest(type: string, { subagentRunId, parentSubagentRunId, parentToolCallId, name, ...end }: Fields): void {
    const id = asText(subagentRunId);
    if (!id) return this.run.emit(SKIPPED);
    if (type.endsWith('STARTED')) {
      const parent = this.#agents.get(parentSubagentRunId) ?? {};
      const call = findCall(this.link, parentToolCallId) ?? findCall(this.link, id);
      const wire = { notCall: true };
      if (!call) this.#emit(parent, { type: 'tool-call', callId: id, name: asText(name) ?? '', argsText: '{}', wire });
      const within = call ? [...updateOf(this.link, call).within, call.callId] : [...(parent.within ?? []), id];
      return void this.#agents.set(subagentRunId, { within });
    }
    const card = findCall(this.link, id);
    if (!card || !partWire(card).notCall || Object(end.outcome).type === 'suspended') return;
    const state = type.endsWith('ERROR') ? 'failed' : 'done';
    this.run.emit({ ...updateOf(this.link, card), state, output: end.result, error: asText(end.message) });
  }

  #finish(type: string, { outcome, usage, message, code }: Fields): void {
    const { emit } = this.run;
    const { type: ending, interrupts: raised }: Fields = Object(outcome);
    for (const { inputTokens, outputTokens } of listOf(usage)) {
      emit({ type: 'usage', usage: addUsage(this.#reply?.usage, inputTokens, outputTokens) });
    }
    // A server that fails before it does anything has refused the answers, and still has their interrupts open.
    const refused = type === 'RUN_ERROR' && this.#reply?.parts === this.#before?.parts;
    if (type === 'RUN_ERROR') emit(failure(message, code));
    else if (ending !== 'cancelled') this.#preparing.forEach((callId) => this.#closeCall(callId));
    const byId = new Map(listOf(raised).map((interrupt) => [asText(interrupt.id), interrupt]));
    const interrupts = [...byId].flatMap(([id, fields]) => (id ? ask(this.run, this.link, id, fields) : []));
    this.#keep((refused && replyWire(this.#before).interrupts) || interrupts);
    emit({ type: 'run-end', outcome: interrupts.length ? 'waiting' : ending === 'cancelled' ? 'stopped' : undefined });
  }
}
