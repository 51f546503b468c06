import type { Message, Usage } from '../../core/model.js';
import { isAsking, isOpen, toolsOf } from '../../core/select.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { addUsage, asObject, failure, Finish, finishNotices, listOf, sourceReader } from '../http/decoding.js';
import { SKIPPED, type Decoder, type Run, type WireEvent } from '../http/runner.js';
import { asProviderMetadata, CallReader } from './calls.js';
import type { ReplyWire } from './history.js';

/** Reads the `UIMessageChunk`s of one run. */
export class AiSdkDecoder implements Decoder {
  readonly #calls: CallReader;
  readonly #cite = sourceReader((event) => this.run.emit(event));
  /** Merged streams go on after the first `finish`. */
  readonly #finish = new Finish(() => this.#end());
  /** What the reply's earlier runs used. */
  readonly #used?: Usage;

  constructor(
    private readonly run: Run,
    private readonly link: Link,
  ) {
    this.#calls = new CallReader(run, link);
    this.#used = this.#reply?.usage;
  }

  get #reply(): Message | undefined {
    return this.link.getSnapshot().live;
  }

  read({ data, exact }: WireEvent): boolean {
    const { emit } = this.run;
    const chunk: Fields = Object(data);
    const type = asText(chunk.type) ?? '';
    if (chunk !== data) emit(SKIPPED);
    if (/^(start|text|reasoning|tool)/.test(type)) this.#finish.cancel();

    if (/^(text|reasoning)-(start|delta|end)$/.test(type)) this.#say(type, chunk);
    else if (type.startsWith('tool-')) this.#calls.read(type, chunk, exact);
    else if (type.startsWith('source-')) this.#cite(chunk);
    else if (type === 'file') this.#file(chunk);
    else if (type === 'start-step') this.#calls.step = this.#reply?.parts.length;
    else if (type === 'error') emit(failure(chunk.errorText));
    else if (type === 'abort') emit({ type: 'run-end', outcome: 'stopped' });
    else if (/^(start|finish|message-metadata)$/.test(type)) this.#describe(chunk);
    else return /^(data-|finish-step$)/.test(type);

    if (type === 'finish') {
      finishNotices(chunk.finishReason).forEach(emit);
      this.#finish.reach();
    }
    return true;
  }

  close(orderly: boolean): void {
    this.#finish.close(orderly);
  }

  #end(): void {
    const parts = this.#reply?.parts ?? [];
    const open = toolsOf(parts).filter(isOpen);
    const waits = open.some(isAsking) && !parts.some(({ type }) => type === 'error');
    // No later run answers the other calls, and an earlier decision on one must not go again.
    for (const call of waits ? open : []) {
      if (!isAsking(call)) this.run.emit({ type: 'tool-update', callId: call.callId, state: 'unfinished' });
    }
    this.run.emit({ type: 'run-end', outcome: waits ? 'waiting' : undefined });
  }

  #say(chunkType: string, { delta = '', providerMetadata, citations }: Fields): void {
    const { emit } = this.run;
    const type = chunkType[0] === 't' ? 'text' : 'reasoning';
    if (typeof delta !== 'string') return emit(SKIPPED);
    if (chunkType.endsWith('start')) emit({ type: 'break' });
    if (providerMetadata && asProviderMetadata(providerMetadata))
      emit({ type, text: delta, wire: { providerMetadata } });
    else if (delta) emit({ type, text: delta });
    for (const { source } of listOf(citations)) this.#cite(source);
    // The next part's start also closes this one, so a late end must not cut that in two.
    if (chunkType.endsWith('end') && this.#reply?.parts.at(-1)?.type === type) emit({ type: 'break' });
  }

  #file({ url, mediaType, filename }: Fields): void {
    if (typeof url !== 'string' || typeof mediaType !== 'string') return this.run.emit(SKIPPED);
    this.run.emit({ type: 'part', part: { type: 'attachment', name: asText(filename) ?? '', mediaType, url } });
  }

  #describe({ messageId, messageMetadata }: Fields): void {
    const { id, metadata }: ReplyWire = Object(this.#reply?.wire);
    const more = asObject(messageMetadata);
    const wire: ReplyWire = { id: asText(messageId) ?? id, metadata: more ? { ...metadata, ...more } : metadata };
    if (messageId || more) this.run.emit({ type: 'wire', wire });
    // The protocol has no place for usage, so servers put the SDK's own object in the metadata.
    const { usage, totalUsage }: Fields = Object(more);
    const { inputTokens, outputTokens }: Fields = Object(totalUsage ?? usage ?? more);
    if (inputTokens || outputTokens) {
      this.run.emit({ type: 'usage', usage: addUsage(this.#used, inputTokens, outputTokens) });
    }
  }
}
