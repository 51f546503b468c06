import type { ToolChanges } from '../../core/events.js';
import type { ToolPart } from '../../core/model.js';
import { isOpen } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { asObject, asText, type Fields } from '../fields.js';
import { findCall, liveTools, requestedCalls } from '../http/live-calls.js';
import { SKIPPED, type Run, type WireEvent } from '../http/protocol.js';
import { isWholeCall } from '../http/steps.js';
import type { CallWire } from './history.js';

/** The server refuses a whole history if one of these is not an object of objects. */
export const asProviderMetadata = (value: unknown): object | undefined =>
  Object.values(Object(value)).every(asObject) ? asObject(value) : undefined;

/** Adds what a chunk says of its call to what earlier ones said. */
const mergeWire = (
  earlier: CallWire,
  chunk: Fields,
  metadataKey: 'callProviderMetadata' | 'resultProviderMetadata',
): CallWire => ({
  ...earlier,
  dynamic: chunk.dynamic === true ? true : earlier.dynamic,
  providerExecuted: chunk.providerExecuted === true ? true : earlier.providerExecuted,
  toolMetadata: asObject(chunk.toolMetadata) ?? earlier.toolMetadata,
  [metadataKey]: asProviderMetadata(chunk.providerMetadata) ?? earlier[metadataKey],
});

/** Reads the `tool-*` chunks of one run. */
export class CallReader {
  /** The calls whose arguments may still grow. */
  readonly #preparing = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly link: Link,
  ) {}

  read(type: string, chunk: Fields, exact: WireEvent['exact']): void {
    const { emit } = this.run;
    const callId = asText(chunk.toolCallId);
    if (!callId) {
      if (type !== 'tool-approval-response') emit(SKIPPED);
      return;
    }
    if (type === 'tool-input-delta') {
      const text = asText(chunk.inputTextDelta);
      if (text === undefined || !this.#preparing.has(callId)) return emit(SKIPPED);
      return emit({ type: 'tool-args', callId, text });
    }

    const call = findCall(this.link, callId);
    const open = call && isOpen(call) ? call : undefined;
    const isInput = type.startsWith('tool-input');
    const earlierWire: CallWire = (isInput ? open : call)?.wire ?? {};
    const wire = mergeWire(earlierWire, chunk, isInput ? 'callProviderMetadata' : 'resultProviderMetadata');
    const update = (changes: ToolChanges): void =>
      emit({ type: isInput && !open ? 'tool-call' : 'tool-update', callId, wire, ...changes });
    const name = asText(chunk.toolName) ?? '';
    const error = asText(chunk.errorText);
    const argsText = (): string => exact?.('input') ?? JSON.stringify(chunk.input ?? {});

    this.#preparing.delete(callId);
    // Once the visitor has been asked about a call, its arguments must not change.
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
      case 'tool-approval-request':
        if (!chunk.isAutomatic) this.#requestApproval(open, chunk, wire);
    }
  }

  /** Forgets the calls whose arguments were still coming. */
  reset(): void {
    this.#preparing.clear();
  }

  #requestApproval(call: ToolPart | undefined, chunk: Fields, wire: CallWire): void {
    const { emit } = this.run;
    const id = asText(chunk.approvalId);
    // A decision can only go back with the whole call, and must be about that call alone.
    const isIdTaken = [...liveTools(this.link).filter(isOpen), ...requestedCalls(this.link)].some(
      (tool) => tool.approval?.id === id,
    );
    if (!id || isIdTaken || !call || !isWholeCall(call) || call.approval) return emit(SKIPPED);
    const { callId } = call;
    const { signature, approvalDescriptor: descriptor, inputSchemaInput, reason } = chunk;
    const approval = { signature: asText(signature), descriptor, inputSchemaInput };
    emit({ type: 'tool-update', callId, wire: { ...wire, approval } });
    emit({
      type: 'approval',
      callId,
      approval: { id, choices: ['approve', 'reject', 'note'], reason: asText(reason) },
    });
  }
}
