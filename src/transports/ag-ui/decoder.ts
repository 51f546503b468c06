import type { Message } from '../../core/model.js';
import type { Link } from '../../core/transport.js';
import { asText, listOf, type Fields } from '../fields.js';
import { errorEvent, sourceReader } from '../http/decoding.js';
import { SKIPPED, type Decoder, type Run, type WireEvent } from '../http/protocol.js';
import { reportServerId } from '../http/server-id.js';
import { addUsage } from '../usage.js';
import { Agents, type Agent } from './agents.js';
import { CallReader } from './calls.js';
import { closeAnswered, showInterrupts } from './interrupts.js';
import { readSnapshot } from './snapshot.js';
import { replyWire, type Interrupt } from './wire.js';

/** Text and reasoning. Before 1.0, reasoning came as `THINKING_TEXT_MESSAGE_*`. */
const MESSAGE_EVENT = /_MESSAGE_(START|CONTENT|CHUNK|END)$/;
const CALL_EVENT = /^(TOOL_CALL|SUBAGENT)_/;
/** Events that belong to the protocol and change nothing in a reply. */
const IGNORED_EVENT = /^(RUN|STEP|REASONING|THINKING|ACTIVITY|RAW|CUSTOM)(_|$)/;
/** Events whose content goes back with later runs. */
const KEPT_EVENT = /^(STATE_|REASONING_ENCRYPTED_VALUE$)/;
const HIDDEN_ROLES = new Set<unknown>(['user', 'system', 'developer']);

/** Reads the events of one run. */
export class AgUiDecoder implements Decoder {
  readonly #agents: Agents;
  readonly #calls: CallReader;
  readonly #cite = sourceReader((event) => this.run.emit(event));
  readonly #sealed: Record<string, unknown>;
  #patches: Fields[][];
  /** The interrupts that this run's request answered. */
  readonly #answered: readonly Interrupt[];
  readonly #partsBefore?: Message['parts'];

  constructor(
    private readonly run: Run,
    private readonly link: Link,
  ) {
    closeAnswered(run, link);
    const { sealed, patches = [], interrupts = [] } = replyWire(this.#reply);
    this.#answered = interrupts;
    this.#agents = new Agents(run);
    this.#calls = new CallReader(run, link, this.#agents, this.#cite);
    this.#sealed = { ...sealed };
    this.#patches = [...patches];
    this.#saveWire();
    this.#partsBefore = this.#reply?.parts;
  }

  get #reply(): Message | undefined {
    return this.link.getSnapshot().live;
  }

  read({ data }: Pick<WireEvent, 'data'>): boolean {
    const event: Fields = Object(data);
    const type = asText(event.type) ?? '';
    if (event !== data) this.run.emit(SKIPPED);

    if (MESSAGE_EVENT.test(type)) this.#write(this.#agents.of(event.subagentRunId), type, event);
    else if (CALL_EVENT.test(type)) this.#calls.read(type, event);
    else if (type === 'MESSAGES_SNAPSHOT') readSnapshot(this.link, event.messages, (data) => this.read({ data }));
    else if (type === 'STATE_SNAPSHOT') this.#patches = [[{ op: 'replace', path: '', value: event.snapshot }]];
    else if (type === 'STATE_DELTA') this.#patches.push(listOf(event.delta));
    else if (type === 'REASONING_ENCRYPTED_VALUE') this.#sealed[`${asText(event.entityId)}`] = event.encryptedValue;
    else if (type === 'RUN_FINISHED' || type === 'RUN_ERROR') this.#finish(type, event);
    else if (type === 'CUSTOM' && event.name === 'sources') listOf(event.value).forEach(this.#cite);
    else if (type === 'RUN_STARTED') reportServerId(this.run, event.runId);
    else return IGNORED_EVENT.test(type);
    // At once, since a run that is stopped or cut off never reaches its end event.
    if (KEPT_EVENT.test(type)) this.#saveWire();
    return true;
  }

  /** Stores in the reply what later runs need. */
  #saveWire(interrupts: readonly Interrupt[] = []): void {
    this.run.emit({ type: 'wire', wire: { patches: [...this.#patches], sealed: { ...this.#sealed }, interrupts } });
  }

  #write(agent: Agent, eventType: string, { messageId, role, delta = '' }: Fields): void {
    const type = eventType.startsWith('TEXT') ? 'text' : 'reasoning';
    const id = asText(messageId) ?? agent.latest?.id;
    const key = `${type}:${id}`;
    const isLatest = id === agent.latest?.id;
    if (eventType.endsWith('END')) {
      if (agent.started.delete(key)) agent.emit({ type: 'break', key });
      else if (isLatest && !agent.started.size) agent.emit({ type: 'break' });
      return;
    }
    if (typeof delta !== 'string') return this.run.emit(SKIPPED);
    this.#calls.close(agent.chunkedCallId);
    const known = agent.started.get(key) ?? (isLatest ? agent.latest : undefined);
    const message = known ?? { id, isHidden: HIDDEN_ROLES.has(role) };
    agent.latest = message;
    if (!known && !agent.started.size) agent.emit({ type: 'break' });
    if (eventType.endsWith('START')) agent.started.set(key, message);
    // A message that comes in chunks has no end event, so it has no key and ends when anything else starts.
    const address = agent.started.has(key) ? { key } : {};
    // Reasoning with no words is kept, for the encrypted value that may follow.
    if ((delta || type === 'reasoning') && !message.isHidden)
      agent.emit({ type, ...address, text: delta, wire: { id } });
  }

  #finish(type: string, { outcome, usage, message, code }: Fields): void {
    const { emit } = this.run;
    const { type: ending, interrupts: raised }: Fields = Object(outcome);
    for (const { inputTokens, outputTokens } of listOf(usage)) {
      emit({ type: 'usage', usage: addUsage(this.#reply?.usage, inputTokens, outputTokens) });
    }
    // A server that fails before it does anything has refused the answers, and still has their interrupts open.
    const refused = type === 'RUN_ERROR' && this.#reply?.parts === this.#partsBefore;
    if (type === 'RUN_ERROR') emit(errorEvent(message, code));
    else if (ending !== 'cancelled') this.#calls.closeAll();
    const interrupts = showInterrupts(this.run, this.link, raised);
    this.#saveWire(refused && this.#answered.length ? this.#answered : interrupts);
    if (interrupts.length) emit({ type: 'run-end', outcome: 'waiting' });
    else emit({ type: 'run-end', outcome: ending === 'cancelled' ? 'stopped' : undefined });
  }
}
