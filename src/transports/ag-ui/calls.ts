import type { ToolChanges } from '../../core/events.js';
import type { ToolPart } from '../../core/model.js';
import { isOpen } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { asText, listOf, type Fields } from '../fields.js';
import { findCall, updateOf } from '../http/live-calls.js';
import { SKIPPED, type Run } from '../http/protocol.js';
import { outputOf } from '../http/text-output.js';
import type { Agent, Agents } from './agents.js';
import { partWire } from './wire.js';

const CONTENT_PART_TYPES = new Set<unknown>(['text', 'image', 'audio', 'video', 'document']);

function stateAfterResult(call: ToolPart | undefined, error: unknown): ToolPart['state'] {
  // A server may answer a rejection with a result that says so.
  if (call?.state === 'rejected' || call?.state === 'expired') return call.state;
  return error ? 'failed' : 'done';
}

/** Reads the events of one run that make cards: calls, their results, and sub-agents. */
export class CallReader {
  /** The calls whose arguments may still grow. */
  readonly #preparing = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly link: Link,
    private readonly agents: Agents,
    private readonly cite: (source: unknown) => void,
  ) {}

  read(type: string, event: Fields): void {
    if (type === 'TOOL_CALL_RESULT') this.#result(event);
    else if (type.startsWith('SUBAGENT_')) this.#subagent(type, event);
    else this.#call(this.agents.of(event.subagentRunId), type, event);
  }

  closeAll(): void {
    this.#preparing.forEach((callId) => this.close(callId));
  }

  #call(agent: Agent, type: string, { toolCallId, toolCallName, parentMessageId, delta }: Fields): void {
    const isChunk = type.endsWith('CHUNK');
    const callId = asText(toolCallId) ?? (isChunk ? agent.chunkedCallId : undefined);
    if (!callId) return this.run.emit(SKIPPED);
    if (type.endsWith('END')) return this.close(callId);
    if (!this.#preparing.has(callId)) {
      const known = findCall(this.link, callId);
      // Some servers announce a call again when they resume it.
      if (known?.approval && isOpen(known)) return;
      if (type.endsWith('ARGS')) return this.run.emit(SKIPPED);
      this.close(agent.chunkedCallId);
      agent.chunkedCallId = isChunk ? callId : undefined;
      this.#preparing.add(callId);
      const wire = { id: asText(parentMessageId) };
      agent.emit({ type: 'tool-call', callId, name: asText(toolCallName) ?? '', state: 'preparing', wire });
    }
    if (typeof delta === 'string') agent.emit({ type: 'tool-args', callId, text: delta });
  }

  /** Marks a call's arguments as complete. */
  close(callId = ''): void {
    if (!this.#preparing.delete(callId)) return;
    const call = findCall(this.link, callId);
    if (call) this.run.emit({ ...updateOf(this.link, call), state: 'running', argsText: call.argsText || '{}' });
  }

  #result({ toolCallId, messageId, content = '', error }: Fields): void {
    const callId = asText(toolCallId) ?? '';
    this.close(callId);
    const call = findCall(this.link, callId);
    const parts = listOf(content);
    const isParts = parts.length > 0 && parts.every(({ type }) => CONTENT_PART_TYPES.has(type));
    const output: ToolChanges = typeof content === 'string' ? outputOf(content) : { output: content };
    const wire = {
      ...partWire(call),
      resultId: asText(messageId),
      content: isParts || typeof content === 'string' ? content : undefined,
    };
    const state = stateAfterResult(call, error);
    const target = call ? updateOf(this.link, call) : ({ type: 'tool-update', callId } as const);
    this.run.emit({ ...target, ...output, state, error: asText(error), wire });
    for (const { metadata } of parts) {
      const { url, source, title }: Fields = Object(metadata);
      if (url ?? source) this.cite({ url: url ?? source, title });
    }
  }

  #subagent(type: string, { subagentRunId, parentSubagentRunId, parentToolCallId, name, ...end }: Fields): void {
    const id = asText(subagentRunId);
    if (!id) return this.run.emit(SKIPPED);
    if (type.endsWith('STARTED')) {
      const parent = this.agents.of(parentSubagentRunId);
      const call = findCall(this.link, parentToolCallId) ?? findCall(this.link, id);
      const wire = { notCall: true };
      if (!call) parent.emit({ type: 'tool-call', callId: id, name: asText(name) ?? '', argsText: '{}', wire });
      const within = call ? [...updateOf(this.link, call).within, call.callId] : [...parent.within, id];
      return this.agents.add(subagentRunId, within);
    }
    const card = findCall(this.link, id);
    if (!card || !partWire(card).notCall || Object(end.outcome).type === 'suspended') return;
    const state = type.endsWith('ERROR') ? 'failed' : 'done';
    this.run.emit({ ...updateOf(this.link, card), state, output: end.result, error: asText(end.message) });
  }
}
