import type { ToolChanges } from '../../core/events.js';
import { isOpen } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { asObject } from '../http/decoding.js';
import { findCall, liveTools } from '../http/live-calls.js';
import { SKIPPED, type Run, type WireEvent } from '../http/runner.js';
import type { CallWire } from './history.js';

/** The server refuses a whole history if one of these is not an object of objects. */
export const asProviderMetadata = (value: unknown): object | undefined =>
  Object.values(Object(value)).every(asObject) ? asObject(value) : undefined;

/** Reads the `tool-*` chunks of one run. */
export class CallReader {
  /** Tells this step from the reply's others. */
  step?: number;
  /** The calls whose arguments may still grow. */
  readonly #preparing = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly link: Link,
  ) {}

  read(type: string, chunk: Fields, exact: WireEvent['exact']): void {
    const { emit } = this.run;
    const callId = asText(chunk.toolCallId);
    if (!callId) return void (type === 'tool-approval-response' || emit(SKIPPED));
    if (type === 'tool-input-delta') {
      const text = asText(chunk.inputTextDelta);
      return emit(text !== undefined && this.#preparing.has(callId) ? { type: 'tool-args', callId, text } : SKIPPED);
    }

    const call = findCall(this.link, callId);
    const open = call && isOpen(call) ? call : undefined;
    const isInput = type.startsWith('tool-input');
    const known: CallWire = (isInput ? open : call)?.wire ?? { step: this.step };
    const metadata = isInput ? 'callProviderMetadata' : 'resultProviderMetadata';
    const wire: CallWire = {
      ...known,
      dynamic: known.dynamic || chunk.dynamic === true || undefined,
      providerExecuted: known.providerExecuted || chunk.providerExecuted === true || undefined,
      toolMetadata: asObject(chunk.toolMetadata) ?? known.toolMetadata,
      [metadata]: asProviderMetadata(chunk.providerMetadata) ?? known[metadata],
    };
    const update = (changes: ToolChanges): void =>
      emit({ type: isInput && !open ? 'tool-call' : 'tool-update', callId, wire, ...changes });
    const name = asText(chunk.toolName) ?? '';
    const error = asText(chunk.errorText);
    const argsText = (): string => exact?.('input') ?? JSON.stringify(chunk.input ?? {});

    this.#preparing.delete(callId);
    // What the visitor was asked about is what must go back.
    if (open?.approval && (type === 'tool-input-start' || type === 'tool-input-available')) return;
    switch (type) {
      case 'tool-input-start':
        this.#preparing.add(callId);
        return update({ name, argsText: '', args: undefined, state: 'preparing' });
      case 'tool-input-available':
        return update({ name, argsText: argsText(), state: 'running' });
      case 'tool-input-error':
        return update({ name, argsText: asText(chunk.input) ?? argsText(), state: 'failed', error });
      case 'tool-output-available':
        return update({
          output: chunk.output,
          outputText: exact?.('output'),
          ...(!chunk.preliminary && { state: 'done' }),
        });
      case 'tool-output-error':
        return update({ state: 'failed', error });
      case 'tool-output-denied':
        return update({ state: 'rejected' });
      case 'tool-approval-request': {
        const id = asText(chunk.approvalId);
        if (chunk.isAutomatic) return;
        // A decision can only go back with the whole call, and must be about that call alone.
        const isTaken = liveTools(this.link).some((tool) => isOpen(tool) && tool.approval?.id === id);
        if (!id || isTaken || !open?.name || open.args === undefined || open.approval) return emit(SKIPPED);
        const { signature, approvalDescriptor: descriptor, inputSchemaInput, reason } = chunk;
        update({ wire: { ...wire, approval: { signature: asText(signature), descriptor, inputSchemaInput } } });
        emit({
          type: 'approval',
          callId,
          approval: { id, choices: ['approve', 'reject', 'note'], reason: asText(reason) },
        });
      }
    }
  }
}
