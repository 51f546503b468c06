import type { Message, Usage } from '../../core/model.js';
import { isOpen, toolsOf } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { asObject, asText, listOf, type Fields } from '../fields.js';
import { errorEvent, finishNotices, FinishTimer, sourceReader } from '../http/decoding.js';
import { requestedCalls } from '../http/live-calls.js';
import { SKIPPED, type Decoder, type Run, type WireEvent } from '../http/protocol.js';
import { addUsage } from '../usage.js';
import { asProviderMetadata, CallReader } from './calls.js';
import type { ReplyWire } from './history.js';

const CONTINUES_REPLY = /^(start|text|reasoning|tool)/;
const TEXT_CHUNK = /^(text|reasoning)-(start|delta|end)$/;
const METADATA_CHUNK = /^(start|finish|message-metadata)$/;
/** Chunks that belong to the protocol and change nothing in a reply. */
const IGNORED_CHUNK = /^(data-|finish-step$)/;

/** Reads the `UIMessageChunk`s of one run. */
export class AiSdkDecoder implements Decoder {
  readonly #calls: CallReader;
  readonly #cited = new Set<unknown>();
  readonly #cite = sourceReader((event) => this.run.emit(event), this.#cited);
  /** The keys of the text and reasoning parts that have started and not ended. */
  readonly #openKeys = new Set<string>();
  /** Merged streams go on after the first `finish`. */
  readonly #finishTimer = new FinishTimer(() => this.#end());
  /** What the reply's earlier runs used. */
  readonly #earlierUsage?: Usage;

  constructor(
    private readonly run: Run,
    private readonly link: Link,
  ) {
    this.#calls = new CallReader(run, link);
    this.#earlierUsage = this.#reply?.usage;
  }

  get #reply(): Message | undefined {
    return this.link.getSnapshot().live;
  }

  read({ data, exact }: WireEvent): boolean {
    const { emit } = this.run;
    const chunk: Fields = Object(data);
    const type = asText(chunk.type) ?? '';
    if (chunk !== data) emit(SKIPPED);
    if (CONTINUES_REPLY.test(type)) this.#finishTimer.cancel();

    if (TEXT_CHUNK.test(type)) this.#write(type, chunk);
    else if (type.startsWith('tool-')) this.#calls.read(type, chunk, exact);
    else if (type.startsWith('source-')) this.#cite(chunk);
    else if (type === 'file') this.#file(chunk);
    else if (type === 'start-step') emit({ type: 'step' });
    else if (type === 'reset-step') this.#resetStep();
    else if (type === 'error') emit(errorEvent(chunk.errorText));
    else if (type === 'abort') emit({ type: 'run-end', outcome: 'stopped' });
    else if (METADATA_CHUNK.test(type)) this.#readMetadata(chunk);
    else return IGNORED_CHUNK.test(type);

    if (type === 'finish') {
      finishNotices(chunk.finishReason).forEach(emit);
      this.#finishTimer.start();
    }
    return true;
  }

  close(sawDone: boolean): void {
    this.#finishTimer.close(sawDone);
  }

  #end(): void {
    const parts = this.#reply?.parts ?? [];
    const open = toolsOf(parts).filter(isOpen);
    const requested = requestedCalls(this.link);
    const awaitsDecision = requested.length > 0 && !parts.some(({ type }) => type === 'error');
    if (!awaitsDecision) return this.run.emit({ type: 'run-end' });
    // No later run answers the other calls, and an earlier decision on one must not go again.
    for (const call of open) {
      if (!requested.includes(call)) this.run.emit({ type: 'tool-update', callId: call.callId, state: 'unfinished' });
    }
    this.run.emit({ type: 'run-end', outcome: 'waiting' });
  }

  /** The server is trying the step again, and takes back what it wrote. */
  #resetStep(): void {
    const { live, run } = this.link.getSnapshot();
    const inStep = live?.parts.filter(({ step }) => step === run?.step) ?? [];
    const written = inStep.filter(({ type }) => type !== 'notice' && type !== 'error');
    for (const part of written) if (part.type === 'source') this.#cited.delete(part.url ?? part.title);
    this.#openKeys.clear();
    this.#calls.reset();
    this.run.emit({ type: 'withdraw', ids: written.map(({ id }) => id) });
    this.run.emit({ type: 'break' });
  }

  #write(chunkType: string, { id, delta = '', providerMetadata, citations }: Fields): void {
    const { emit } = this.run;
    const type = chunkType.startsWith('text') ? 'text' : 'reasoning';
    if (typeof delta !== 'string') return emit(SKIPPED);
    const key = `${type}:${asText(id)}`;
    if (chunkType.endsWith('start')) {
      this.#endPart(key);
      this.#openKeys.add(key);
    }
    // A part that never started may never end either, so it has no key and ends when anything else starts.
    const address = this.#openKeys.has(key) ? { key } : {};
    if (asProviderMetadata(providerMetadata)) emit({ type, ...address, text: delta, wire: { providerMetadata } });
    else if (delta) emit({ type, ...address, text: delta });
    for (const { source } of listOf(citations)) this.#cite(source);
    if (chunkType.endsWith('end')) this.#endPart(key);
  }

  #endPart(key: string): void {
    this.#openKeys.delete(key);
    this.run.emit(this.#openKeys.size ? { type: 'break', key } : { type: 'break' });
  }

  #file({ url, mediaType, filename }: Fields): void {
    if (typeof url !== 'string' || typeof mediaType !== 'string') return this.run.emit(SKIPPED);
    this.run.emit({ type: 'part', part: { type: 'attachment', name: asText(filename) ?? '', mediaType, url } });
  }

  #readMetadata({ messageId, messageMetadata }: Fields): void {
    const id = asText(messageId);
    if (id) this.run.emit({ type: 'server-id', id });
    const wire: ReplyWire = Object(this.#reply?.wire);
    const added = asObject(messageMetadata);
    if (added) this.run.emit({ type: 'wire', wire: { ...wire, metadata: { ...wire.metadata, ...added } } });
    // The protocol has no place for usage, so servers put the SDK's own object in the metadata.
    const { usage, totalUsage }: Fields = Object(added);
    const { inputTokens, outputTokens }: Fields = Object(totalUsage ?? usage ?? added);
    if (inputTokens || outputTokens) {
      this.run.emit({ type: 'usage', usage: addUsage(this.#earlierUsage, inputTokens, outputTokens) });
    }
  }
}
