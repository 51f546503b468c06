import type { PartEvent, ToolChanges } from '../../core/events.js';
import type { ErrorCode } from '../../core/model.js';
import { SHORT_WAIT_MS } from '../http/request.js';
import { SKIPPED, type Decoder, type Run, type WireEvent } from '../http/runner.js';
import { asNumber, asText, type Fields } from '../fields.js';

const ERROR_CODES = new Map<unknown, ErrorCode>([
  ['auth_failed', 'notConfigured'],
  ['rate_limited', 'rateLimited'],
  ['context_length', 'contextLength'],
  ['timeout', 'timeout'],
  ['invalid_request', 'refused'],
  ['unsupported', 'refused'],
]);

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
  spoke?: boolean;
  /** Results have come, and the model has not been called since. */
  owesAnswer?: boolean;
  /** Thinking is silence: from a model call to its first token. */
  thinking?: { startedAt: number; endedAt?: number };
}

/** Reads one run. `sent` holds the decisions that went out, by approval id. */
export class WfDecoder implements Decoder {
  readonly #agents: Agent[] = [{ within: [], open: [] }];
  #aborted = false;

  constructor(
    private readonly run: Run,
    private readonly sent: ReadonlyMap<string, string>,
  ) {}

  read({ name, data, exact }: WireEvent): boolean {
    const agent = this.#agents.at(-1)!;
    const fields: Fields = Object(data);
    const readable = fields === data;
    const id = asText(fields.id) ?? '';
    const argsText = (): string | undefined =>
      typeof fields.args === 'string' ? fields.args : (exact?.('args') ?? JSON.stringify(fields.args));

    if (name === 'wf:error') this.#fail(readable ? fields : { message: data });
    else if (name === 'wf:done') this.#finish(agent, fields);
    else if (name === 'wf:message_start') this.#nest(agent);
    else if (!/^wf:(token|step|tool_(call|progress|result)|approval_request|usage)$/.test(name)) return false;
    else if (!readable) this.run.emit(SKIPPED);
    else if (name === 'wf:token') this.#say(agent, fields.text);
    else if (name === 'wf:step') this.#step(agent, fields);
    else if (name === 'wf:usage') this.#count(fields);
    else if (name === 'wf:tool_progress') this.#progress(agent, fields);
    else if (name === 'wf:tool_result') this.#result(id, fields, exact?.('output'));
    else if (name === 'wf:approval_request') this.#ask(agent, id, fields, argsText());
    else {
      agent.open.push({ id });
      this.#emit({ type: 'tool-call', callId: id, name: asText(fields.name) ?? '', argsText: argsText() ?? '{}' });
    }
    return true;
  }

  close(): void {
    if (this.#aborted) this.run.emit({ type: 'run-end', outcome: 'stopped' });
  }

  #emit(event: PartEvent): void {
    const { within } = this.#agents.at(-1)!;
    this.run.emit(within.length ? { ...event, within } : event);
  }

  #nest({ running, open, within }: Agent): void {
    const call = running ?? open.at(-1);
    if (call) this.#agents.push({ within: [...within, call.id], open: [] });
  }

  #say(agent: Agent, text: unknown): void {
    if (typeof text !== 'string') return this.run.emit(SKIPPED);
    if (!text) return;
    agent.spoke = true;
    agent.owesAnswer = false;
    if (agent.thinking) agent.thinking.endedAt ??= Date.now();
    this.#emit({ type: 'text', text });
  }

  #step(agent: Agent, { type, toolCallId }: Fields): void {
    if (type === 'llm') {
      agent.owesAnswer = false;
      agent.thinking = { startedAt: Date.now() };
      this.#emit({ type: 'break' });
    } else if ((agent.running = openCall(agent, toolCallId))) {
      this.#emit({ type: 'tool-update', callId: agent.running.id, startedAt: Date.now() });
    }
  }

  #progress(agent: Agent, { toolCallId, step, total, message }: Fields): void {
    const call = openCall(agent, toolCallId) ?? agent.running ?? agent.open.at(-1);
    const progress = { step: asNumber(step), total: asNumber(total), message: asText(message) };
    if (call) this.#emit({ type: 'tool-update', callId: call.id, progress });
  }

  #ask(agent: Agent, id: string, { toolCallId, name, reason, expiresAt }: Fields, argsText?: string): void {
    // One decision must never stand for two calls.
    if (!id || agent.open.some((open) => open.approvalId === id)) return this.run.emit(SKIPPED);
    const callId = asText(toolCallId) ?? (agent.running ?? agent.open.at(-1))?.id ?? id;
    const call = agent.open.findLast((open) => open.id === callId && !open.approvalId);
    if (call) call.approvalId = id;
    else agent.open.push({ id: callId, approvalId: id });
    // A deadline that is already past says more about the clocks than about the approval.
    const deadline = Number(expiresAt) - this.run.clockOffset;
    this.#emit({
      type: 'approval',
      callId,
      name: asText(name),
      approval: {
        id,
        argsText,
        choices: ['approve', 'reject', 'edit', 'note'],
        reason: asText(reason),
        expiresAt: deadline > Date.now() ? deadline : undefined,
      },
    });
  }

  #result(id: string, { ok, output, error }: Fields, outputText?: string): void {
    // The result of the call that holds a sub-agent ends that sub-agent, with or without its `done`.
    const depth = this.#agents.findLastIndex((agent) => openCall(agent, id));
    if (depth >= 0) this.#agents.length = depth + 1;
    const agent = this.#agents.at(-1)!;
    const call = openCall(agent, id);
    if (call) agent.open.splice(agent.open.indexOf(call), 1);
    if (agent.running === call) agent.running = undefined;
    agent.owesAnswer = true;
    const outcome = (ok ?? !error) ? { state: 'done' as const } : this.#failure(call, error);
    this.#emit({ type: 'tool-update', callId: id, output, outputText, ...outcome });
  }

  #failure({ approvalId }: Partial<Call> = {}, error: unknown): ToolChanges {
    const { code, message = error }: Fields = Object(error);
    const said = message === STOCK_REJECTION ? undefined : asText(message);
    const decision = approvalId && this.sent.get(approvalId);
    if (code === 'rejected' && !approvalId) return { state: 'rejected', error: said };
    if (code === 'rejected') return { state: decision === 'rejected' ? 'rejected' : 'expired' };
    return code === 'timeout' && approvalId && !decision ? { state: 'expired' } : { state: 'failed', error: said };
  }

  #fail({ code, message, error }: Fields): void {
    this.#agents.at(-1)!.owesAnswer = false;
    if (code === 'aborted') return void (this.#aborted ||= this.#agents.length === 1);
    const retryAt = code === 'rate_limited' ? Date.now() + SHORT_WAIT_MS : undefined;
    const said = asText(message) ?? asText(error);
    this.#emit({
      type: 'part',
      part: { type: 'error', code: ERROR_CODES.get(code) ?? 'server', message: said, retryAt },
    });
  }

  #count({ prompt_tokens, completion_tokens }: Fields): void {
    const usage = { input: asNumber(prompt_tokens) ?? 0, output: asNumber(completion_tokens) ?? 0 };
    if (this.#agents.length === 1 && usage.input + usage.output) this.run.emit({ type: 'usage', usage });
  }

  #finish(agent: Agent, { content, reasoning, usage }: Fields): void {
    if (!agent.spoke) this.#say(agent, asText(content) ?? '');
    const text = asText(reasoning);
    if (text) this.#emit({ type: 'part', part: { type: 'reasoning', text, ...agent.thinking } });
    if (agent.owesAnswer) this.#emit({ type: 'part', part: { type: 'notice', code: 'stepLimit' } });
    this.#count(Object(usage));
    if (this.#agents.length > 1) this.#agents.pop();
    else this.run.emit({ type: 'run-end', outcome: this.#aborted ? 'stopped' : undefined });
  }
}

const openCall = ({ open }: Agent, id: unknown): Call | undefined => open.findLast((call) => call.id === asText(id));
