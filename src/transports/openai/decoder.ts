import { newId } from '../../core/state.js';
import { asText, listOf, type Fields } from '../fields.js';
import { errorEvent, finishNotices, FinishTimer, sourceReader } from '../http/decoding.js';
import { SKIPPED, type Decoder, type Run, type WireEvent } from '../http/protocol.js';
import { reportServerId } from '../http/server-id.js';
import { outputOf } from '../http/text-output.js';
import { addUsage } from '../usage.js';

/** Marks reasoning that came as `reasoning_content`. Those providers want it back, and others refuse the field. */
export const SEND_BACK = 'reasoning_content';

interface Call {
  readonly callId: string;
  readonly index: unknown;
  hasArgs?: boolean;
}

/** Reads the `chat.completion.chunk`s of one run. */
export class OpenAiDecoder implements Decoder {
  /** The calls whose arguments may still grow. */
  readonly #preparing: Call[] = [];
  readonly #cite = sourceReader((event) => this.run.emit(event));
  readonly #finishTimer = new FinishTimer(() => {
    this.#closeCalls();
    this.run.emit({ type: 'run-end' });
  });
  /** A proxy that runs tools itself may take long to go on after calls, so no silence ends the run there. */
  #finishedWithCalls = false;
  #hasBegun = false;

  constructor(private readonly run: Run) {}

  read({ data }: WireEvent): boolean {
    const chunk: Fields = Object(data);
    const { choices, usage, error } = chunk;
    if (chunk !== data) this.run.emit(SKIPPED);
    if (!choices && !usage && !error) return false;
    if (!this.#hasBegun) reportServerId(this.run, chunk.id);
    this.#hasBegun = true;

    const firstChoice = listOf(choices).find(({ index }) => !index);
    const { delta, finish_reason: reason } = firstChoice ?? {};
    this.#readDelta(Object(delta));
    listOf(chunk.search_results).forEach(this.#cite);
    if (Array.isArray(chunk.citations)) chunk.citations.forEach((url) => this.#cite({ url }));
    if (usage) {
      const { prompt_tokens, completion_tokens }: Fields = Object(usage);
      this.run.emit({ type: 'usage', usage: addUsage(undefined, prompt_tokens, completion_tokens) });
    }
    if (error) {
      const { message = error, code }: Fields = Object(error);
      this.run.emit(errorEvent(message, code));
      this.run.emit({ type: 'run-end' });
    } else if (reason) {
      const notices = finishNotices(reason);
      notices.forEach(this.run.emit);
      // Arguments that a limit cut short never became a call.
      if (notices.length) this.#preparing.length = 0;
      this.#finishedWithCalls = this.#preparing.length > 0;
      this.#closeCalls();
      if (!this.#finishedWithCalls) this.#finishTimer.start();
    }
    return true;
  }

  close(sawDone: boolean): void {
    this.#finishTimer.close(sawDone || this.#finishedWithCalls);
  }

  #readDelta(delta: Fields): void {
    if (delta.role === 'tool') return this.#result(delta);
    const reasoning = delta.reasoning_content;
    this.#write('reasoning', reasoning || delta.reasoning, reasoning ? SEND_BACK : undefined);
    this.#write('text', delta.content || delta.refusal);
    for (const call of listOf(delta.tool_calls)) this.#call(call);
    for (const { url_citation } of listOf(delta.annotations)) this.#cite(url_citation);
    for (const { image_url } of listOf(delta.images)) {
      const url = asText(Object(image_url).url);
      if (url) this.run.emit({ type: 'part', part: { type: 'attachment', name: '', mediaType: 'image/*', url } });
    }
  }

  #write(type: 'text' | 'reasoning', text: unknown, wire?: string): void {
    if (!text) return;
    this.#cancelFinish();
    this.run.emit(typeof text === 'string' ? { type, text, ...(wire && { wire }) } : SKIPPED);
  }

  #cancelFinish(): void {
    this.#finishedWithCalls = false;
    this.#finishTimer.cancel();
  }

  #call({ index, id, function: fn }: Fields): void {
    const { name, arguments: args }: Fields = Object(fn);
    const serverId = asText(id);
    this.#cancelFinish();
    // Some servers give every call the index 0, or none, so a new id also starts a new call.
    let call = this.#preparing.findLast(
      (open) => (index == null || open.index === index) && (!serverId || open.callId === serverId),
    );
    if (!call) {
      call = { callId: serverId || `call_${newId()}`, index };
      this.#preparing.push(call);
      this.run.emit({ type: 'tool-call', callId: call.callId, state: 'preparing' });
    }
    const { callId } = call;
    if (name) this.run.emit({ type: 'tool-update', callId, name: asText(name) ?? '' });
    if (!args) return;
    call.hasArgs = true;
    this.run.emit({ type: 'tool-args', callId, text: typeof args === 'string' ? args : JSON.stringify(args) });
  }

  #closeCalls(): void {
    for (const { callId, hasArgs } of this.#preparing.splice(0)) {
      this.run.emit({ type: 'tool-update', callId, state: 'running', ...(!hasArgs && { argsText: '{}' }) });
    }
  }

  #result({ tool_call_id, content }: Fields): void {
    this.#closeCalls();
    const callId = asText(tool_call_id) ?? '';
    this.run.emit({ type: 'tool-update', callId, state: 'done', ...outputOf(asText(content) ?? '') });
  }
}
