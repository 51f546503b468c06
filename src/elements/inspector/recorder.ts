import type { ChatSignals } from '../../core/signals.js';
import type { Message } from '../../core/model.js';
import { textOf, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { guessProtocol } from '../../transports/http/guess-protocol.js';
import { RUN_FILE_FORMAT, type RecordedRun, type RunFile } from '../../transports/replay/run-file.js';
import { diagnose, type Finding } from './diagnose.js';

/** How much is kept, in characters. Older runs make room, and a run that is larger by itself loses its end. */
export const MAX_KEPT = 8_000_000;
/** What an entry costs beside its text, so that empty events count too. */
const OVERHEAD = 100;
const RUN_OVERHEAD = 1000;

export interface Entry {
  /** Milliseconds from the start of the run. */
  readonly at: number;
  readonly name: string;
  readonly json: string;
  /** Parsing `json` would round a number. */
  readonly exact: boolean;
}

export interface Trace {
  readonly number: number;
  readonly startedAt: number;
  /** The message that it answers. Events between runs have none. */
  readonly prompt?: string;
  readonly entries: Entry[];
  size: number;
  /** How many events did not fit. */
  dropped: number;
  ending?: RecordedRun['ending'];
  /** Present once the run has ended. */
  findings?: Finding[];
}

/** Keeps the wire events of a chat's latest runs. */
export class Recorder {
  readonly traces: Trace[] = [];
  protocol?: string;
  #size = 0;
  #count = 0;
  #open?: Trace;
  /** The reply of the last run, as that run left it. */
  #last?: Message;

  add({ name, data, exact }: ChatSignals['event'], state: ChatState): void {
    const trace = this.#current(state);
    // Events with no SSE name are handed on under their type.
    const guess = state.connection ? 'channel' : guessProtocol(name.startsWith('wf:') ? name : 'message', data);
    this.protocol = guess ?? this.protocol;
    const json = exact ?? stringify(data);
    if (trace.dropped || !this.#makeRoom(trace, json.length + name.length)) trace.dropped++;
    else trace.entries.push({ at: Date.now() - trace.startedAt, name, json, exact: !!exact });
  }

  end(reply: Message, state: ChatState): void {
    const trace = this.#current(state, reply);
    // A reply can span runs, and what an earlier one did was reported then.
    const earlier = new Set(this.#last?.id === reply.id ? this.#last.parts : []);
    const parts = reply.parts.filter((part) => !earlier.has(part));
    const code = parts.findLast((part) => part.type === 'error')?.code;
    if (reply.status === 'stopped') trace.ending = 'stopped';
    else if (trace.dropped) trace.ending = 'cutOff';
    else if (code === 'cutOff' || !trace.entries.length) trace.ending = code ?? 'network';
    trace.findings = diagnose(trace.entries, parts, this.protocol);
    this.#last = reply;
    this.#open = undefined;
  }

  toFile(): RunFile {
    const runs = this.traces
      .filter(({ prompt }) => prompt !== undefined)
      .map(({ prompt, entries, ending, findings }): RecordedRun => ({
        prompt,
        events: entries.map(({ json, exact, ...entry }) => ({
          ...entry,
          ...(exact ? { exact: json } : { data: JSON.parse(json) }),
        })),
        ending: findings ? ending : 'stopped',
      }));
    return { format: RUN_FILE_FORMAT, protocol: this.protocol ?? 'wf', runs };
  }

  #current({ messages, live }: ChatState, reply = live): Trace {
    // A server that holds a connection also speaks between runs, and that must not count as the next run's time.
    if (this.#open && (this.#open.prompt !== undefined || !reply)) return this.#open;
    // A decision restarts its call's clock, so the latest of these is when the request went out.
    const decided = toolsOf(reply?.parts).flatMap(({ approval, startedAt = 0 }) =>
      approval?.decision ? startedAt : [],
    );
    const startedAt = Math.max(reply?.createdAt ?? Date.now(), ...decided);
    const prompt = reply && textOf(messages.findLast(({ role }) => role === 'user')?.parts ?? []).slice(0, 200);
    const trace: Trace = { number: ++this.#count, startedAt, prompt, entries: [], size: 0, dropped: 0 };
    this.traces.push(trace);
    this.#makeRoom(trace, RUN_OVERHEAD);
    this.#open = trace;
    return trace;
  }

  #makeRoom(trace: Trace, length: number): boolean {
    const size = length + OVERHEAD;
    if (trace.size + size > MAX_KEPT) return false;
    while (this.#size + size > MAX_KEPT) this.#size -= this.traces.shift()!.size;
    this.#size += size;
    trace.size += size;
    return true;
  }
}

function stringify(data: unknown): string {
  try {
    return JSON.stringify(data ?? null);
  } catch (error) {
    // Nested too deeply, say. Watching a run must never break it.
    return JSON.stringify(`${error}`);
  }
}
