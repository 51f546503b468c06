import type { Decision, ErrorCode, NoticeCode } from '../../core/model.js';
import type { Link } from '../../core/transport.js';
import { asText, type Fields } from '../fields.js';
import type { Timer } from '../timers.js';
import { isContent, isScheduled } from './frames.js';
import { PendingTurnInfo } from './pending-turn-info.js';
import { Permissions } from './permissions.js';
import { Reply } from './reply.js';
import { StatusLines } from './status-lines.js';

/** How long the server gets to answer `stop`. */
const STOP_MS = 1500;
/** The silence that ends a run which may have no end frame coming. */
const QUIET_MS = 3000;

interface Run {
  readonly reply: Reply;
  /** No message of ours started it, and so it has no end frame. */
  startedByServer: boolean;
  /** The server has shown that it got the message. */
  acknowledged?: boolean;
  hasRound?: boolean;
  hasContent?: boolean;
  stopTimer?: Timer;
  stopIgnored?: boolean;
  wentOnAfterStop?: boolean;
}

/** Finds where runs start and end in a stream of frames that says neither reliably. */
export class Runs {
  #run?: Run;
  #pendingTurnInfo?: PendingTurnInfo;
  #reportedSkip = false;
  #quietTimer?: Timer;
  readonly #permissions: Permissions;
  readonly #status: StatusLines;

  /** `write` throws if the socket is closed. */
  constructor(
    private readonly link: Link,
    private readonly write: (frame: object) => void,
  ) {
    this.#permissions = new Permissions(link, write);
    this.#status = new StatusLines(link, () => {
      if (this.#run?.startedByServer) this.#end();
    });
  }

  /** Settles when the server is likely to be done with a run that it interrupted. */
  get windingDown(): Promise<unknown> | undefined {
    return this.#pendingTurnInfo?.finished;
  }

  send(frame: object): void {
    this.write(frame);
    // A run of the server's own may have begun while the message waited.
    this.#run ??= this.#newRun({ startedByServer: false });
  }

  read(frame: Fields, source: string): void {
    this.#status.release(frame);
    if (isContent(frame)) return this.#content(frame);
    const run = this.#run;
    switch (frame.type) {
      case 'turn_start': {
        const current = this.#ensureRun();
        current.hasRound = true;
        current.reply.endRound();
        return this.link.emit({ type: 'step' });
      }
      case 'permission':
        if (!run && !frame.toolName) return this.skip();
        return this.#permissions.request(this.#ensureRun().reply, frame, source);
      case 'flush':
        return this.#flush();
      case 'turn_info':
        return this.#turnInfo();
      case 'interrupt':
        return this.#interrupt();
      case 'error':
        return this.#fail('server', asText(frame.message));
      case 'status':
        if (run && !run.hasRound && isScheduled(asText(frame.message) ?? '')) run.startedByServer = true;
        return this.#status.read(frame);
      case 'queue_updated':
        if (run) run.acknowledged = true;
    }
  }

  /** Says, once a run, that something could not be read. */
  skip(): void {
    if (!this.#reportedSkip) this.#notice('skipped');
    this.#reportedSkip = true;
  }

  decide(id: string, decision: Decision): void {
    this.#permissions.decide(this.#run?.reply, id, decision);
  }

  stop(): void {
    const run = this.#run;
    if (!run) return this.link.emit({ type: 'run-end', outcome: 'stopped' });
    // A busy server can drop a message without a word, and then no end would ever come.
    if (run.stopIgnored && !run.acknowledged) return this.#end('stopped');
    try {
      this.#permissions.rejectOpen(run.reply);
      this.write({ type: 'stop' });
    } catch {
      return this.cutOff();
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
  cutOff(): void {
    this.#status.release();
    this.#clearPendingTurnInfo();
    if (this.#run?.acknowledged) this.#fail('cutOff');
    else if (this.#run) this.#fail('network', 'The connection was lost before the server answered.');
    this.link.emit({ type: 'activity' });
  }

  /** The last run was interrupted, and its remaining frames may still come. */
  get #followsInterrupt(): boolean {
    return this.#pendingTurnInfo?.endedBy === 'interrupt';
  }

  #newRun({ startedByServer }: Pick<Run, 'startedByServer'>): Run {
    this.#reportedSkip = false;
    return { reply: new Reply(this.link.emit), startedByServer };
  }

  /** The run that a frame belongs to. With none under way, the server has started one. */
  #ensureRun(): Run {
    clearTimeout(this.#quietTimer);
    if (!this.#run) {
      this.#run = this.#newRun({ startedByServer: true });
      this.link.emit({ type: 'run-start' });
    }
    this.#run.acknowledged = true;
    return this.#run;
  }

  #content(frame: Fields): void {
    if (!this.#run?.hasRound) {
      const isStraggler = this.#followsInterrupt && frame.type !== 'tool_use';
      const isEmpty = frame.content === '' && frame.type !== 'tool_result';
      if (isStraggler || isEmpty) return;
    }
    const run = this.#ensureRun();
    if (!run.hasContent) this.#clearPendingTurnInfo();
    run.hasContent = true;
    if (run.stopTimer && frame.type !== 'tool_result') run.wentOnAfterStop = true;
    run.reply.write(frame);
    // The tail of a run from before this socket, or a stray frame.
    if (run.startedByServer && !run.hasRound && !run.reply.hasOpenCall) this.#endIfQuiet();
  }

  /** Ends a round. A run that the server started ends with its first round that calls no tool. */
  #flush(): void {
    const run = this.#run;
    if (!run) return;
    if (!run.startedByServer || run.reply.roundHasTool) return run.reply.endRound();
    this.#pendingTurnInfo = new PendingTurnInfo('flush');
    this.#end();
  }

  #interrupt(): void {
    const run = this.#run;
    if (!run) return;
    const isForPreviousRun = this.#followsInterrupt && !run.hasRound && !run.stopTimer;
    if (isForPreviousRun) return;
    this.#pendingTurnInfo = new PendingTurnInfo('interrupt');
    this.#end('stopped');
  }

  #turnInfo(): void {
    if (!this.#pendingTurnInfo) return this.#end();
    this.#clearPendingTurnInfo();
    // It is either the previous run's, or this run had nothing to say. Only silence tells which.
    if (this.#run?.hasRound) this.#endIfQuiet();
  }

  #clearPendingTurnInfo(): void {
    this.#pendingTurnInfo?.settle();
    this.#pendingTurnInfo = undefined;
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
    this.#reportedSkip = false;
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
