import type { Decision, ErrorCode, NoticeCode } from '../../core/model.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import { isContent, isScheduled } from './frames.js';
import { LateEnd } from './late-end.js';
import { Permissions } from './permissions.js';
import { Reply } from './reply.js';
import { StatusLines } from './status-lines.js';

/** How long the server gets to answer `stop`. */
const STOP_MS = 1500;
/** The silence that ends a run which may have no end frame coming. */
const QUIET_MS = 3000;

interface Run {
  readonly reply: Reply;
  /** The server's own, which has no end frame. */
  unasked: boolean;
  /** The server has shown that it got the message. */
  heard?: boolean;
  hasRound?: boolean;
  hasContent?: boolean;
  stopTimer?: ReturnType<typeof setTimeout>;
  stopIgnored?: boolean;
  wentOnAfterStop?: boolean;
}

/** Finds where runs start and end in a stream of frames that says neither reliably. */
export class Runs {
  #run?: Run;
  #lateEnd?: LateEnd;
  #saidSkipped = false;
  #quietTimer?: ReturnType<typeof setTimeout>;
  readonly #permissions: Permissions;
  readonly #status: StatusLines;

  /** `write` throws if the socket is closed. */
  constructor(
    private readonly link: Link,
    private readonly write: (frame: object) => void,
  ) {
    this.#permissions = new Permissions(link, write);
    this.#status = new StatusLines(link, () => this.#run?.unasked && this.#end());
  }

  /** Settles when the server is likely to be done with a run that it interrupted. */
  get windingDown(): Promise<unknown> | undefined {
    return this.#lateEnd?.over;
  }

  ask(frame: object): void {
    this.write(frame);
    // A run of the server's own may have begun while the message waited.
    this.#run ??= this.#newRun(false);
  }

  read(frame: Fields, source: string): void {
    this.#status.release(frame);
    if (isContent(frame)) return this.#content(frame);
    const run = this.#run;
    switch (frame.type) {
      case 'turn_start': {
        const current = this.#begin();
        current.hasRound = true;
        return current.reply.endRound();
      }
      case 'permission':
        if (!run && !frame.toolName) return this.skip();
        return this.#permissions.ask(this.#begin().reply, frame, source);
      case 'flush':
        if (!run?.unasked || run.reply.roundHasTool) return run?.reply.endRound();
        this.#lateEnd = new LateEnd(false);
        return this.#end();
      case 'turn_info':
        return this.#turnInfo();
      case 'interrupt':
        if (!run || (this.#lateEnd?.wasInterrupted && !run.hasRound && !run.stopTimer)) return;
        this.#lateEnd = new LateEnd(true);
        return this.#end('stopped');
      case 'error':
        return this.#fail('server', asText(frame.message));
      case 'status':
        if (run && !run.hasRound && isScheduled(`${asText(frame.message)}`)) run.unasked = true;
        return this.#status.read(frame);
      case 'queue_updated':
        if (run) run.heard = true;
    }
  }

  /** Says, once a run, that something could not be read. */
  skip(): void {
    if (!this.#saidSkipped) this.#notice('skipped');
    this.#saidSkipped = true;
  }

  decide(id: string, decision: Decision): void {
    this.#permissions.decide(this.#run?.reply, id, decision);
  }

  stop(): void {
    const run = this.#run;
    if (!run) return this.link.emit({ type: 'run-end', outcome: 'stopped' });
    // A busy server can drop a message without a word, and then no end would ever come.
    if (run.stopIgnored && !run.heard) return this.#end('stopped');
    try {
      this.#permissions.rejectOpen(run.reply);
      this.write({ type: 'stop' });
    } catch {
      return this.cut();
    }
    this.link.emit({ type: 'activity', activity: 'stopping' });
    run.stopTimer ??= setTimeout(() => {
      run.stopTimer = undefined;
      run.stopIgnored = true;
      this.link.emit({ type: 'activity' });
      this.#notice('stopIgnored');
    }, STOP_MS);
  }

  /** The socket is gone. A message that got no sign of life may never have arrived. */
  cut(): void {
    this.#status.release();
    this.#settleLateEnd();
    if (this.#run?.heard) this.#fail('cutOff');
    else if (this.#run) this.#fail('network', 'The connection was lost before the server answered.');
    this.link.emit({ type: 'activity' });
  }

  #newRun(unasked: boolean): Run {
    this.#saidSkipped = false;
    return { reply: new Reply(this.link.emit), unasked };
  }

  #begin(): Run {
    clearTimeout(this.#quietTimer);
    if (!this.#run) {
      this.#run = this.#newRun(true);
      this.link.emit({ type: 'run-start' });
    }
    this.#run.heard = true;
    return this.#run;
  }

  #content(frame: Fields): void {
    if (!this.#run?.hasRound) {
      const isStraggler = this.#lateEnd?.wasInterrupted && frame.type !== 'tool_use';
      if (isStraggler || (frame.content === '' && frame.type !== 'tool_result')) return;
    }
    const run = this.#begin();
    if (!run.hasContent) this.#settleLateEnd();
    run.hasContent = true;
    run.wentOnAfterStop ||= !!run.stopTimer && frame.type !== 'tool_result';
    run.reply.write(frame);
    // The tail of a run from before this socket, or a stray frame.
    if (run.unasked && !run.hasRound && !run.reply.hasOpenCall) this.#endIfQuiet();
  }

  #turnInfo(): void {
    const run = this.#run;
    const wasOwed = this.#lateEnd;
    this.#settleLateEnd();
    if (!wasOwed) this.#end();
    // Either the old run's, or this one had nothing to say.
    else if (run?.hasRound) this.#endIfQuiet();
  }

  #settleLateEnd(): void {
    this.#lateEnd?.settle();
    this.#lateEnd = undefined;
  }

  #endIfQuiet(): void {
    clearTimeout(this.#quietTimer);
    this.#quietTimer = setTimeout(() => this.#end(), QUIET_MS);
  }

  #fail(code: ErrorCode, message?: string): void {
    this.#run?.reply.endRound();
    this.link.emit({ type: 'part', part: { type: 'error', code, message } });
    this.#end();
  }

  #end(outcome?: 'stopped'): void {
    const run = this.#run;
    if (!run) return;
    this.#run = undefined;
    this.#saidSkipped = false;
    clearTimeout(run.stopTimer);
    clearTimeout(this.#quietTimer);
    run.reply.endRound();
    this.#permissions.close();
    if (!outcome && run.wentOnAfterStop) this.#notice('stopIgnored');
    this.link.emit({ type: 'run-end', outcome });
  }

  #notice(code: NoticeCode): void {
    this.link.emit({ type: 'part', part: { type: 'notice', code } });
  }
}
