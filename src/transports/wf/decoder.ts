import type { PartEvent, ToolChanges } from '../../core/events.js';
import type { ErrorCode } from '../../core/model.js';
import { toolAsking } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { asNumber, asText, type Fields } from '../fields.js';
import { SHORT_WAIT_MS } from '../http/request.js';
import { SKIPPED, type Decoder, type Run, type WireEvent } from '../http/protocol.js';
import { reportServerId } from '../http/server-id.js';
import { addUsage } from '../usage.js';

const ERROR_CODES = new Map<unknown, ErrorCode>([
  ['auth_failed', 'notConfigured'],
  ['rate_limited', 'rateLimited'],
  ['context_length', 'contextLength'],
  ['timeout', 'timeout'],
  ['invalid_request', 'refused'],
  ['unsupported', 'refused'],
]);

/** The events that mean nothing unless their data is an object. */
const OBJECT_EVENT = /^wf:(token|step|tool_call|tool_progress|tool_result|approval_request|usage)$/;

/** What real servers say for every rejection with no note, and for every expiry. */
const STOCK_REJECTION = '用户拒绝';

interface Call {
  readonly id: string;
  approvalId?: string;
}

/** The agent, or a sub-agent whose events are nested in one of its calls. */
interface Agent {
  readonly within: readonly string[];
  readonly open: Call[];
  /** The call that the latest `step:tool` started. */
  running?: Call;
  hasText?: boolean;
  /** Results have come, and the model has not been called since. */
  owesAnswer?: boolean;
  /** No event marks thinking, so it is timed from a model call to its first token. */
  thinking?: { startedAt: number; endedAt?: number };
}

/** Reads one run. */
export class WfDecoder implements Decoder {
  readonly #agents: Agent[] = [{ within: [], open: [] }];
  #aborted = false;

  constructor(
    private readonly run: Run,
    private readonly link: Link,
  ) {}

  read({ name, data, exact }: WireEvent): boolean {
    const fields: Fields = Object(data);
    const isObject = fields === data;
    if (!isObject && OBJECT_EVENT.test(name)) {
      this.run.emit(SKIPPED);
      return true;
    }

    const agent = this.#agent;
    if (name === 'wf:token') this.#writeText(agent, fields.text);
    else if (name === 'wf:step') this.#step(agent, fields);
    else if (name === 'wf:tool_call') this.#startCall(agent, fields, argsTextOf(fields, exact));
    else if (name === 'wf:tool_progress') this.#progress(agent, fields);
    else if (name === 'wf:tool_result') this.#result(fields, exact?.('output'));
    else if (name === 'wf:approval_request') this.#requestApproval(agent, fields, argsTextOf(fields, exact));
    else if (name === 'wf:message_start') this.#startMessage(agent, fields);
    else if (name === 'wf:usage') this.#reportUsage(fields);
    else if (name === 'wf:error') this.#fail(isObject ? fields : { message: data });
    else if (name === 'wf:done') this.#finish(agent, fields);
    else return false;
    return true;
  }

  close(): void {
    if (this.#aborted) this.run.emit({ type: 'run-end', outcome: 'stopped' });
  }

  /** The innermost agent, which the next event belongs to. */
  get #agent(): Agent {
    return this.#agents.at(-1)!;
  }

  get #inSubagent(): boolean {
    return this.#agents.length > 1;
  }

  #emit(event: PartEvent): void {
    const { within } = this.#agent;
    this.run.emit(within.length ? { ...event, within } : event);
  }

  /** Inside an open call, this starts a sub-agent. */
  #startMessage({ running, open, within }: Agent, { id }: Fields): void {
    const call = running ?? open.at(-1);
    if (call) this.#agents.push({ within: [...within, call.id], open: [] });
    else if (!this.#inSubagent) reportServerId(this.run, id);
  }

  #writeText(agent: Agent, text: unknown): void {
    if (typeof text !== 'string') return this.run.emit(SKIPPED);
    if (!text) return;
    agent.hasText = true;
    agent.owesAnswer = false;
    if (agent.thinking) agent.thinking.endedAt ??= Date.now();
    this.#emit({ type: 'text', text });
  }

  #step(agent: Agent, { type, toolCallId }: Fields): void {
    if (type === 'llm') {
      agent.owesAnswer = false;
      agent.thinking = { startedAt: Date.now() };
      this.#emit({ type: 'break' });
      if (!this.#inSubagent) this.run.emit({ type: 'step' });
      return;
    }
    agent.running = openCall(agent, toolCallId);
    if (agent.running) this.#emit({ type: 'tool-update', callId: agent.running.id, startedAt: Date.now() });
  }

  #startCall(agent: Agent, fields: Fields, argsText = '{}'): void {
    const id = asText(fields.id) ?? '';
    agent.open.push({ id });
    this.#emit({ type: 'tool-call', callId: id, name: asText(fields.name) ?? '', argsText });
  }

  #progress(agent: Agent, { toolCallId, step, total, message }: Fields): void {
    const call = openCall(agent, toolCallId) ?? agent.running ?? agent.open.at(-1);
    const progress = { step: asNumber(step), total: asNumber(total), message: asText(message) };
    if (call) this.#emit({ type: 'tool-update', callId: call.id, progress });
  }

  #requestApproval(agent: Agent, fields: Fields, argsText?: string): void {
    const { toolCallId, name, reason, expiresAt } = fields;
    const id = asText(fields.id);
    // One decision must never stand for two calls.
    if (!id || agent.open.some((open) => open.approvalId === id)) return this.run.emit(SKIPPED);
    const callId = asText(toolCallId) ?? (agent.running ?? agent.open.at(-1))?.id ?? id;
    const call = agent.open.findLast((open) => open.id === callId && !open.approvalId);
    if (call) call.approvalId = id;
    else agent.open.push({ id: callId, approvalId: id });
    this.#emit({
      type: 'approval',
      callId,
      name: asText(name),
      approval: {
        id,
        argsText,
        choices: ['approve', 'reject', 'edit', 'note'],
        reason: asText(reason),
        expiresAt: this.run.localDeadline(Number(expiresAt)),
      },
    });
  }

  #result(fields: Fields, outputText?: string): void {
    const { ok, output, error } = fields;
    const id = asText(fields.id) ?? '';
    // The result of the call that holds a sub-agent ends that sub-agent, with or without its `done`.
    const depth = this.#agents.findLastIndex((agent) => openCall(agent, id));
    if (depth >= 0) this.#agents.length = depth + 1;
    const agent = this.#agent;
    const call = openCall(agent, id);
    if (call) agent.open.splice(agent.open.indexOf(call), 1);
    if (agent.running === call) agent.running = undefined;
    agent.owesAnswer = true;
    const succeeded = ok ?? !error;
    const outcome: ToolChanges = succeeded ? { state: 'done' } : this.#failure(call, error);
    this.#emit({ type: 'tool-update', callId: id, output, outputText, ...outcome });
  }

  #failure({ approvalId }: Partial<Call> = {}, error: unknown): ToolChanges {
    const { code, message = error }: Fields = Object(error);
    const errorText = message === STOCK_REJECTION ? undefined : asText(message);
    const decision = approvalId && toolAsking(this.link.getSnapshot().live, approvalId)?.approval?.decision?.type;
    if (code === 'rejected' && !approvalId) return { state: 'rejected', error: errorText };
    if (code === 'rejected') return { state: decision === 'reject' ? 'rejected' : 'expired' };
    if (code === 'timeout' && approvalId && !decision) return { state: 'expired' };
    return { state: 'failed', error: errorText };
  }

  #fail({ code, message, error }: Fields): void {
    this.#agent.owesAnswer = false;
    if (code === 'aborted') {
      if (!this.#inSubagent) this.#aborted = true;
      return;
    }
    const retryAt = code === 'rate_limited' ? Date.now() + SHORT_WAIT_MS : undefined;
    const errorText = asText(message) ?? asText(error);
    this.#emit({
      type: 'part',
      part: { type: 'error', code: ERROR_CODES.get(code) ?? 'server', message: errorText, retryAt },
    });
  }

  #reportUsage({ prompt_tokens, completion_tokens }: Fields): void {
    const usage = addUsage(undefined, prompt_tokens, completion_tokens);
    if (!this.#inSubagent && usage.input + usage.output > 0) this.run.emit({ type: 'usage', usage });
  }

  #finish(agent: Agent, { content, reasoning, usage }: Fields): void {
    if (!agent.hasText) this.#writeText(agent, asText(content) ?? '');
    const text = asText(reasoning);
    if (text) this.#emit({ type: 'part', part: { type: 'reasoning', text, ...agent.thinking } });
    if (agent.owesAnswer) this.#emit({ type: 'part', part: { type: 'notice', code: 'stepLimit' } });
    this.#reportUsage(Object(usage));
    if (this.#inSubagent) this.#agents.pop();
    else this.run.emit({ type: 'run-end', outcome: this.#aborted ? 'stopped' : undefined });
  }
}

function argsTextOf({ args }: Fields, exact: WireEvent['exact']): string | undefined {
  if (typeof args === 'string') return args;
  return exact?.('args') ?? JSON.stringify(args);
}

const openCall = ({ open }: Agent, id: unknown): Call | undefined => open.findLast((call) => call.id === asText(id));
