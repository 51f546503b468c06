import type { ChatEvent, ToolChanges } from '../../core/events.js';
import { asText, type Fields } from '../fields.js';
import { readDiff } from './read-diff.js';

interface Call {
  /** As on the wire: maybe empty, maybe reused. */
  readonly id: string;
  /** Unique in the reply. */
  readonly callId: string;
  readonly name: string;
  approvalId?: string;
  rejected?: boolean;
  hasDiff?: boolean;
}

interface Round {
  thinking: string;
  /** A text that repeats the thinking, held until the round's end shows whether it is the answer. */
  echo: string;
  hasText: boolean;
  hasTool: boolean;
}

const newRound = (): Round => ({ thinking: '', echo: '', hasText: false, hasTool: false });

/** Turns the frames of one run into the parts of its reply. It serves both the socket and stored events. */
export class Reply {
  #round = newRound();
  readonly #callIds = new Set<string>();
  readonly #open: Call[] = [];
  readonly #finished: Call[] = [];

  constructor(private readonly emit: (event: ChatEvent) => void) {}

  get roundHasTool(): boolean {
    return this.#round.hasTool;
  }

  get hasOpenCall(): boolean {
    return this.#open.length > 0;
  }

  /** Takes a `text`, `thinking`, `tool_use`, `tool_result` or `diff` frame. */
  write(frame: Fields): void {
    const id = asText(frame.id) ?? '';
    switch (frame.type) {
      case 'text':
        return this.#text(asText(frame.content) ?? '');
      case 'thinking':
        return this.#thinking(asText(frame.content) ?? '');
      case 'tool_use': {
        const argsText = asText(frame.inputSummary) ?? JSON.stringify(frame.input) ?? '';
        this.#round.hasTool = true;
        this.#open.push(this.#startCall(id, asText(frame.name), { argsText }));
        return;
      }
      case 'tool_result':
        return this.#result(id, frame);
      case 'diff':
        return this.#diff(id, frame);
    }
  }

  endRound(): void {
    if (!this.#round.hasTool) this.#releaseEcho();
    this.#round = newRound();
    this.emit({ type: 'break' });
  }

  /** A permission request names no call, so it goes to the newest open one that fits. */
  requestApproval(approvalId: string, name = '', argsText?: string): void {
    const fits = (call: Call): boolean => !call.approvalId && (!name || !call.name || call.name === name);
    if (!this.#open.some(fits)) this.write({ type: 'tool_use', name });
    const call = this.#open.findLast(fits)!;
    call.approvalId = approvalId;
    const approval = { id: approvalId, argsText, choices: ['approve', 'reject', 'always'] as const };
    this.emit({ type: 'approval', callId: call.callId, name, approval });
  }

  /** The error that follows a "no" is not the tool's failure. */
  reject(approvalId: string): void {
    for (const call of this.#open) if (call.approvalId === approvalId) call.rejected = true;
  }

  #text(text: string): void {
    if (!text) return;
    const round = this.#round;
    const isEcho = !round.hasText && !!round.thinking && text.trim() === round.thinking.trim();
    this.#releaseEcho();
    round.hasText ||= isEcho || !!text.trim();
    if (isEcho) round.echo = text;
    else this.emit({ type: 'text', text });
  }

  #thinking(text: string): void {
    if (!text) return;
    this.#round.thinking += text;
    this.emit({ type: 'reasoning', text });
  }

  #releaseEcho(): void {
    if (this.#round.echo) this.emit({ type: 'text', text: this.#round.echo });
    this.#round.echo = '';
  }

  #startCall(id: string, name = '', changes?: ToolChanges): Call {
    let callId = id;
    for (let n = this.#callIds.size; !callId || this.#callIds.has(callId); n++) callId = `${id}#${n}`;
    this.#callIds.add(callId);
    this.emit({ type: 'tool-call', callId, name, ...changes });
    return { id, callId, name };
  }

  /** The newest open call with this id. Results with an empty id go to the oldest instead. */
  #findOpen(id: string): Call | undefined {
    const hasId = (call: Call): boolean => call.id === id;
    if (id) return this.#open.findLast(hasId);
    return this.#open.find(hasId) ?? this.#open[0];
  }

  #result(id: string, { name, content, isError }: Fields): void {
    const open = this.#findOpen(id);
    if (open) this.#open.splice(this.#open.indexOf(open), 1);
    const call = open ?? this.#startCall(id, asText(name));
    this.#finished.push(call);
    let changes: ToolChanges = { state: 'done', output: content ?? undefined };
    if (isError === true) {
      changes = call.rejected ? { state: 'rejected' } : { state: 'failed', error: asText(content) };
    }
    this.emit({ type: 'tool-update', callId: call.callId, ...changes });
  }

  /** A diff follows its call's result. A call holds one, so a second gets a card of its own. */
  #diff(id: string, { filePath, diffLines }: Fields): void {
    if (!Array.isArray(diffLines)) return;
    const finished = this.#finished.findLast((call) => !id || call.id === id);
    const call =
      [finished, this.#findOpen(id)].find((other) => other && !other.hasDiff) ??
      this.#startCall(id, finished?.name, { state: 'done' });
    call.hasDiff = true;
    this.emit({ type: 'tool-update', callId: call.callId, diff: readDiff(filePath, diffLines) });
  }
}
