import type { Change } from '../core/changes.js';
import { hasMessages } from '../core/select.js';
import { EMPTY_DRAFT, type ChatState } from '../core/state.js';
import type { ConversationChanges } from '../core/store.js';
import { RowIndex } from './row-index.js';
import { hasUnsent, SavedFields } from './saved-fields.js';

/** A growing reply is written whole, so a longer one is written less often, and a token's share stays the same. */
const LIVE_MS = 250;
const CHARACTERS_PER_MS = 40;

/** Changes to the live reply that a reload or another tab must not miss. */
const URGENT = new Set<Change['type']>(['approval', 'approval-update', 'decide', 'collect']);

/** Writes each change of one conversation, with the growth of its live reply throttled. */
export class Autosave {
  #state: ChatState;
  #isSaveQueued = false;
  #hasLiveChanged = false;
  #liveDueAt = 0;
  #liveTimer?: ReturnType<typeof setTimeout>;
  /** The draft was written in this tab, rather than read from the store. */
  #isDraftOurs = false;
  #isStopped = false;

  constructor(
    state: ChatState,
    private readonly write: (changes: ConversationChanges) => void,
    readonly rows = new RowIndex(),
    readonly fields = new SavedFields(),
  ) {
    this.#state = state;
  }

  observe(change: Change, before: ChatState, state: ChatState): void {
    this.#state = state;
    const hasUnsentChanged = state.draft !== before.draft || state.queue !== before.queue;
    if (hasUnsentChanged) this.#isDraftOurs = hasUnsent(state);
    if (state.live !== before.live) this.#hasLiveChanged = true;
    if (URGENT.has(change.type) || state.run?.status !== before.run?.status) this.#liveDueAt = 0;

    const hasRestChanged =
      hasUnsentChanged ||
      state.messages !== before.messages ||
      state.tree !== before.tree ||
      state.session !== before.session;
    if (hasRestChanged || this.#liveDueAt === 0) this.saveSoon();
    else if (this.#hasLiveChanged) this.#saveLiveWhenDue();
  }

  /** After the changes that come together have all been made. */
  saveSoon(): void {
    if (this.#isSaveQueued) return;
    this.#isSaveQueued = true;
    queueMicrotask(() => {
      this.#isSaveQueued = false;
      this.#save(performance.now() >= this.#liveDueAt);
    });
  }

  /** Writes everything now, the live reply too even if it has not changed. */
  saveNow(): void {
    this.#hasLiveChanged = true;
    this.#save(true);
  }

  /** Tabs share one saved draft. This puts this tab's own back, if it has one. */
  reclaimDraft(): void {
    if (!this.#isDraftOurs) return;
    this.fields.forgetUnsent();
    this.saveSoon();
  }

  /** The visitor has gone to another conversation, with the draft or without it. */
  leave(takesDraft: boolean): void {
    if (takesDraft) this.#state = { ...this.#state, draft: EMPTY_DRAFT, queue: [] };
    else this.reclaimDraft();
    this.saveNow();
    const state = this.#state;
    if (!hasMessages(state) && hasUnsent(state)) this.write({ fields: this.fields.recordListing(state) });
    this.stop();
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#liveTimer);
  }

  #saveLiveWhenDue(): void {
    this.#liveTimer ??= setTimeout(() => this.#save(true), this.#liveDueAt - performance.now());
  }

  #save(isLiveDue: boolean): void {
    if (this.#isStopped) return;
    const state = this.#state;
    const withLive = isLiveDue && this.#hasLiveChanged;
    const { put, remove } = this.rows.record(state, withLive);
    if (isLiveDue) this.#restartLiveThrottle();
    else if (this.#hasLiveChanged) this.#saveLiveWhenDue();
    const hasNewRows = put.length > 0 || remove.length > 0;
    const fields = this.fields.record(state, hasNewRows);
    if (fields.draftText) this.#isDraftOurs = true;
    if (hasNewRows || Object.keys(fields).length) this.write({ put, remove, fields, isLatest: true });
  }

  #restartLiveThrottle(): void {
    const size = this.#hasLiveChanged ? JSON.stringify(this.#state.live ?? '').length : 0;
    this.#liveDueAt = performance.now() + Math.max(LIVE_MS, size / CHARACTERS_PER_MS);
    this.#hasLiveChanged = false;
    clearTimeout(this.#liveTimer);
    this.#liveTimer = undefined;
  }
}
