import type { Message } from '../../core/model.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { addUsage, failure, listOf, sourceReader } from '../http/decoding.js';
import { SKIPPED, type Decoder, type Run, type WireEvent } from '../http/runner.js';
import { Agents, type Agent } from './agents.js';
import { CallReader } from './calls.js';
import { askAll } from './interrupts.js';
import { catchUp } from './snapshot.js';
import { replyWire, type Interrupt } from './wire.js';

/** Reads the events of one run. `onInterrupts` hears which interrupts the thread has open. */
export class AgUiDecoder implements Decoder {
  readonly #agents: Agents;
  readonly #calls: CallReader;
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
    this.#agents = new Agents(run);
    this.#calls = new CallReader(run, link, this.#agents, this.#cite);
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
    if (event !== data) this.run.emit(SKIPPED);

    // Before 1.0, reasoning came as THINKING_TEXT_MESSAGE_*.
    if (/_MESSAGE_(START|CONTENT|CHUNK|END)$/.test(type)) this.#say(this.#agents.of(event.subagentRunId), type, event);
    else if (/^(TOOL_CALL|SUBAGENT)_/.test(type)) this.#calls.read(type, event);
    else if (type === 'MESSAGES_SNAPSHOT') catchUp(this.link, event.messages, (data) => this.read({ data }));
    else if (type === 'STATE_SNAPSHOT') this.#patches = [[{ op: 'replace', path: '', value: event.snapshot }]];
    else if (type === 'STATE_DELTA') this.#patches.push(listOf(event.delta));
    else if (type === 'REASONING_ENCRYPTED_VALUE') this.#sealed[`${asText(event.entityId)}`] = event.encryptedValue;
    else if (type === 'RUN_FINISHED' || type === 'RUN_ERROR') this.#finish(type, event);
    else if (type === 'CUSTOM' && event.name === 'sources') listOf(event.value).forEach(this.#cite);
    else return /^(RUN|STEP|REASONING|THINKING|ACTIVITY|RAW|CUSTOM)(_|$)/.test(type);
    return true;
  }

  #keep(interrupts: readonly Interrupt[]): void {
    this.run.emit({ type: 'wire', wire: { patches: [...this.#patches], sealed: { ...this.#sealed }, interrupts } });
    this.onInterrupts(interrupts);
  }

  #say(agent: Agent, eventType: string, { messageId, role, delta = '' }: Fields): void {
    const type = eventType.startsWith('TEXT') ? 'text' : 'reasoning';
    const id = asText(messageId) ?? agent.message?.id;
    const isNew = id !== agent.message?.id;
    if (eventType.endsWith('END')) return void (isNew || agent.emit({ type: 'break' }));
    if (typeof delta !== 'string') return this.run.emit(SKIPPED);
    this.#calls.close(agent.chunked);
    if (isNew || !agent.message) {
      agent.message = { id };
      agent.hidden = /^(user|system|developer)$/.test(`${asText(role)}`);
      agent.emit({ type: 'break' });
    }
    // Reasoning with no words is kept, for the encrypted value that may follow.
    if ((delta || type === 'reasoning') && !agent.hidden) agent.emit({ type, text: delta, wire: agent.message });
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
    else if (ending !== 'cancelled') this.#calls.closeAll();
    const interrupts = askAll(this.run, this.link, raised);
    this.#keep((refused && replyWire(this.#before).interrupts) || interrupts);
    emit({ type: 'run-end', outcome: interrupts.length ? 'waiting' : ending === 'cancelled' ? 'stopped' : undefined });
  }
}
