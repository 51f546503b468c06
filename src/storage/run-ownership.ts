import type { ChatState } from '../core/state.js';
import { requestLock } from '../platform/tab-lock.js';

interface Callbacks {
  /** Resolves once all that was written so far is in the store. */
  written(): Promise<unknown>;
  /** The run that this tab follows has lost its owner, and this tab is next. */
  takeOver(replyId: string): Promise<void>;
}

/** One tab owns a run, by holding a lock named after its reply. The tabs that follow it wait for that lock. */
export class RunOwnership {
  /** Resolves once it is known whether the followed run has an owner, and it has been taken over if not. */
  settled: Promise<void> = Promise.resolve();
  #current?: { readonly replyId: string; isFollowing: boolean; readonly lock: AbortController };
  /** What must wait until this tab has the lock of its own run. */
  #waiting?: (() => void)[];

  constructor(private readonly callbacks: Callbacks) {}

  update({ live, run }: ChatState): void {
    const current = this.#current;
    const isFollowing = !!run?.isElsewhere;
    const hasLostRun = isFollowing && current?.isFollowing === false;
    if (current && current.replyId === live?.id && !hasLostRun) {
      current.isFollowing = isFollowing;
      return;
    }
    this.release();
    if (live) this.#request(live.id, isFollowing);
  }

  /** A tab that learned of a run before its owner had the lock could get it first, and take the run for abandoned. */
  whenHeld(tell: () => void): void {
    if (this.#waiting) this.#waiting.push(tell);
    else tell();
  }

  stopWaiting(): void {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    waiting?.forEach((tell) => tell());
  }

  release(): void {
    this.stopWaiting();
    const current = this.#current;
    this.#current = undefined;
    if (current?.isFollowing) current.lock.abort();
    // Whoever gets the lock next reads the store to see how the run ended.
    else if (current) this.callbacks.written().then(() => current.lock.abort());
  }

  #request(replyId: string, isFollowing: boolean): void {
    const lock = new AbortController();
    this.#current = { replyId, isFollowing, lock };
    if (!isFollowing) this.#waiting = [];
    this.settled = new Promise((settle) => {
      lock.signal.addEventListener('abort', () => settle());
      requestLock(`wf-chat run ${replyId}`, {
        signal: lock.signal,
        isNew: !isFollowing,
        onBusy: settle,
        onGranted: () => settle(isFollowing ? this.callbacks.takeOver(replyId) : undefined),
      });
    });
    this.settled.then(() => this.#current?.lock === lock && this.stopWaiting());
  }
}
