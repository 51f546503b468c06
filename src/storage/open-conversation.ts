import type { Change } from '../core/changes.js';
import type { ChatController } from '../core/controller.js';
import type { Message } from '../core/model.js';
import { hasMessages } from '../core/select.js';
import { newId, type ChatState } from '../core/state.js';
import type { ConversationChanges, SavedConversation } from '../core/store.js';
import type { TreeNode } from '../core/tree.js';
import { Autosave } from './autosave.js';
import { findCrossedTurns, orderTurns, type CrossedTurns } from './crossed-turns.js';
import { FIRST_PAGE, mayHaveOlder, rowsOfPage } from './first-page.js';
import { mergeFields } from './merge-fields.js';
import { mergeRows, type Joining } from './merge-rows.js';
import type { TabNote } from './notes.js';
import { RowIndex } from './row-index.js';
import { adoptOrphans, decodeRows, type Row } from './rows.js';
import { RunOwnership } from './run-ownership.js';
import { hasUnsent, SavedFields } from './saved-fields.js';
import type { StoreClient } from './store-client.js';

/** The newest page has this long to show before the rest is read. */
const OLDER_DELAY_MS = 400;

export interface Surroundings {
  readonly chat: ChatController;
  readonly store: StoreClient;
  write(id: string, changes: ConversationChanges): void;
  say(note: TabNote): void;
  /** The controller's messages that were saved before saving last stopped. */
  savedEarlier(): ReadonlySet<Message> | undefined;
  /** It could not be read, so none of it will be written. */
  onUnreadable(error: unknown): void;
}

export type Opening =
  /** Nothing is saved under its id. */
  | { readonly is: 'new' }
  /** A copy of another tab's, which is worth saving only if the visitor goes on with it. */
  | { readonly is: 'copy' }
  /** `firstPage` is there if it has been read already. */
  | { readonly is: 'saved'; readonly firstPage?: SavedConversation }
  /** It continues the latest saved conversation, if there is one. */
  | { readonly is: 'latest' };

/** One conversation's time on show: reads it, then saves it and keeps it in step with other tabs. */
export class OpenConversation {
  id: string;
  readonly #around: Surroundings;
  readonly #abort = new AbortController();
  readonly #ownership: RunOwnership;
  #autosave?: Autosave;
  /** Saves what the visitor sends before the read ends, as a conversation of its own in case it never does. */
  #early?: { readonly id: string; readonly autosave: Autosave; hasWritten?: boolean };
  #earlyNotes: TabNote[] = [];
  #isUntouchedCopy = false;
  /** Another tab had it open first. */
  #isShared = false;
  #lastAsked?: TreeNode;
  #crossed?: CrossedTurns;
  /** Ends the older rows' delay, for a request that needs the whole history. */
  #readOlderNow?: () => void;

  constructor(around: Surroundings, state: ChatState, opening: Opening) {
    this.#around = around;
    this.id = state.id;
    this.#ownership = new RunOwnership({ written: () => around.store.idle(), takeOver: (id) => this.#takeOver(id) });
    if (opening.is === 'copy') this.#isUntouchedCopy = true;
    else if (opening.is === 'new') this.#startSaving(state);
    else this.#load(state, opening);
  }

  get isSaving(): boolean {
    return !this.#abort.signal.aborted;
  }

  /** It has been read, and each change since has been handed to the store. */
  get isInStep(): boolean {
    return !!this.#autosave;
  }

  /** This tab was refused the server's session, which the other tab has, so the two go separate ways. */
  hasDiverged({ session }: ChatState): boolean {
    const savedId = this.#autosave?.fields.saved.sessionId;
    return this.#isShared && !!savedId && !!session.id && session.id !== savedId;
  }

  observe(change: Change, before: ChatState, state: ChatState): void {
    if (!this.isSaving) return;
    if (this.#isUntouchedCopy && (change.type === 'draft' || change.type === 'ask')) {
      this.#isUntouchedCopy = false;
      this.#startSaving(state);
    }
    if (change.type === 'ask') this.#lastAsked = state.tree.at(-1);
    if (state.run || state.connection) this.#readOlderNow?.();
    (this.#autosave ?? this.#early?.autosave)?.observe(change, before, state);
    this.#ownership.update(state);
    if (state.run?.isElsewhere) this.#forwardToOwner(change, state.live!.id);
    if (this.#crossed) this.#orderTurns(this.#crossed);
  }

  hear(note: TabNote): void {
    const { chat, say } = this.#around;
    if (!this.isSaving || this.#isUntouchedCopy) return;
    if (!this.#autosave) {
      this.#earlyNotes.push(note);
      return;
    }
    if (note.id !== this.id) return;
    const { live, run } = chat.getSnapshot();
    const isForOwnRun = 'replyId' in note && note.replyId === live?.id && !run!.isElsewhere;
    if (note.says === 'wrote') this.#showWritten(note.changes);
    if (note.says === 'opened') say({ says: 'here', id: this.id });
    if (note.says === 'here') this.#isShared = true;
    if (note.says === 'stop' && isForOwnRun) chat.stop();
    if (note.says === 'decide' && isForOwnRun) chat.decide(note.approvalId, note.decision);
    // The store's copy may be a moment behind, and a follower whose decision came too late must learn the real one.
    if (note.says === 'opened' || isForOwnRun) this.#autosave.saveNow();
  }

  noteTitle(title: string): void {
    this.#autosave?.fields.noteTitle(title);
  }

  /** Writes everything at once, because the page may not get another chance. */
  flush(isLeaving: boolean): void {
    if (isLeaving) this.#autosave?.reclaimDraft();
    (this.#autosave ?? this.#early?.autosave)?.saveNow();
    this.#ownership.stopWaiting();
    if (isLeaving && this.#early?.hasWritten) this.#around.write(this.#early.id, { isLatest: true });
  }

  /** The visitor has gone to another conversation. `state` is this one as they left it. */
  leave(state: ChatState, takesDraft: boolean): void {
    const autosave = this.#autosave;
    const wasOnlyADraft = autosave?.rows.isEmpty && autosave.fields.saved.updatedAt;
    (autosave ?? this.#early?.autosave)?.leave(takesDraft);
    this.#ownership.stopWaiting();
    const isNowEmpty = !hasMessages(state) && (takesDraft || !hasUnsent(state));
    if (wasOnlyADraft && isNowEmpty) this.#around.store.delete(this.id).catch(console.warn);
    this.stop();
  }

  stop(): void {
    this.#abort.abort();
    this.#autosave?.stop();
    this.#early?.autosave.stop();
    this.#autosave = undefined;
    this.#early = undefined;
    this.#earlyNotes = [];
    this.#ownership.release();
  }

  #startSaving(state: ChatState, rows?: RowIndex, fields?: SavedFields): void {
    const write = (changes: ConversationChanges): void =>
      this.#ownership.whenHeld(() => this.#around.write(this.id, changes));
    this.#autosave = new Autosave(state, write, rows, fields);
    this.#autosave.saveSoon();
    this.#ownership.update(state);
  }

  #saveEarly(state: ChatState, id: string): void {
    const write = (changes: ConversationChanges): void => {
      const { put, fields } = changes;
      const isOnlyTyping = !put?.length && !fields?.updatedAt && !fields?.queue?.length && !this.#early!.hasWritten;
      if (isOnlyTyping) return autosave.fields.forgetUnsent();
      this.#early!.hasWritten = true;
      this.#around.write(id, { ...changes, isLatest: false });
    };
    const autosave = new Autosave(state, write);
    this.#early = { id, autosave };
    autosave.saveSoon();
  }

  async #load(state: ChatState, opening: Extract<Opening, { is: 'saved' | 'latest' }>): Promise<void> {
    const { chat, store, savedEarlier, onUnreadable } = this.#around;
    const { signal } = this.#abort;
    const isLatest = opening.is === 'latest';
    // Anything in it at the end of the read was then sent by the visitor, to go after the saved messages.
    const followsSaved = isLatest || !hasMessages(state);
    if (followsSaved) this.#saveEarly(state, newId());
    try {
      const id = (isLatest && (await store.latest())) || this.id;
      const page = (!isLatest && opening.firstPage) || (await store.read(id, FIRST_PAGE));
      // Messages that were there before the read can only be matched with the whole.
      const pageRows = followsSaved && mayHaveOlder(page) ? rowsOfPage(page) : undefined;
      const rows = pageRows ?? (await this.#readWhole(id, page));
      signal.throwIfAborted();
      const joining = { follows: followsSaved, savedEarlier: savedEarlier() };
      this.#show(id, page, rows, joining, isLatest || !hasUnsent(state));
      if (pageRows) await this.#showOlder(page);
      await this.#ownership.settled;
    } catch (error) {
      if (signal.aborted) return;
      this.stop();
      onUnreadable(error);
      if (chat.getSnapshot().run?.isElsewhere) chat.dispatch({ type: 'detach' });
      return chat.dispatch({ type: 'loading', isLoading: false });
    }
    if (!signal.aborted) chat.dispatch({ type: 'loading', isLoading: false });
  }

  async #readWhole(id: string, page: SavedConversation): Promise<Row[]> {
    const before = page.messages[0]?.position;
    const older = mayHaveOlder(page) ? await this.#around.store.readAll(id, before, this.#abort.signal) : [];
    return adoptOrphans(decodeRows([...older, ...page.messages]));
  }

  #show(id: string, page: SavedConversation, rows: Row[], joining: Joining, withUnsent: boolean): void {
    const { chat, store, say } = this.#around;
    const early = this.#early;
    early?.autosave.stop();
    this.#early = undefined;

    const index = new RowIndex();
    const fields = new SavedFields(page.fields, rows.length > 0);
    this.id = id;
    if (id !== chat.getSnapshot().id) chat.dispatch({ type: 'identify', id });
    if (rows.length || joining.savedEarlier) chat.dispatch(mergeRows(rows, index, chat.getSnapshot(), joining));
    for (const change of mergeFields(fields.saved, chat.getSnapshot(), withUnsent)) chat.dispatch(change);
    this.#startSaving(chat.getSnapshot(), index, fields);

    if (early?.hasWritten) {
      // The real conversation first, so that the messages are always saved somewhere.
      this.flush(false);
      store.delete(early.id).catch(console.warn);
    }
    for (const note of this.#earlyNotes.splice(0)) this.hear(note);
    say({ says: 'opened', id });
  }

  async #showOlder(page: SavedConversation): Promise<void> {
    const { chat } = this.#around;
    const { run, connection } = chat.getSnapshot();
    await new Promise<void>((resolve) => {
      this.#readOlderNow = resolve;
      setTimeout(resolve, run || connection ? 0 : OLDER_DELAY_MS);
    });
    const rows = await this.#readWhole(this.id, page);
    this.#abort.signal.throwIfAborted();
    chat.dispatch(this.#autosave!.rows.absorbOlder(rows));
  }

  #showWritten({ put = [], remove = [], fields = {} }: ConversationChanges): void {
    const { chat } = this.#around;
    const autosave = this.#autosave!;
    if (fields.title) autosave.fields.noteTitle(fields.title);
    if (fields.draftText === '') autosave.reclaimDraft();
    if (!put.length && !remove.length) return;
    const rows = decodeRows(put);
    this.#crossed ??= findCrossedTurns(rows, this.#lastAsked);
    chat.dispatch(autosave.rows.absorb(rows, remove, chat.getSnapshot()));
    const isAfterGap = rows.some(({ parentId }) => parentId && !autosave.rows.has(parentId));
    if (isAfterGap && !chat.getSnapshot().isLoading) this.#catchUp().catch(console.warn);
  }

  /** Reads what another tab announced before this one was listening, and had not yet stored when this one read. */
  async #catchUp(): Promise<void> {
    const { chat, store } = this.#around;
    const { messages } = await store.read(this.id, FIRST_PAGE);
    const index = this.#autosave?.rows;
    const missed = decodeRows(messages).filter(({ message }) => index?.has(message.id) === false);
    if (index && missed.length) chat.dispatch(index.absorb(missed, [], chat.getSnapshot()));
  }

  #orderTurns(crossed: CrossedTurns): void {
    const { chat } = this.#around;
    const change = orderTurns(crossed, chat.getSnapshot(), this.#autosave!.rows);
    if (!change) return;
    this.#crossed = undefined;
    this.#lastAsked = undefined;
    chat.dispatch(change);
  }

  #forwardToOwner(change: Change, replyId: string): void {
    const { id } = this;
    const { say } = this.#around;
    if (change.type === 'stop') say({ says: 'stop', id, replyId });
    if (change.type === 'decide')
      say({ says: 'decide', id, replyId, approvalId: change.id, decision: change.decision });
  }

  /** The owner may have finished the run just before it went, so the store has the last word. */
  async #takeOver(replyId: string): Promise<void> {
    const { chat, store } = this.#around;
    const page = await store.read(this.id, FIRST_PAGE).catch(() => undefined);
    if (!this.isSaving) return;
    const saved = page?.messages.filter(({ message, version }) => message.id === replyId && version > 1);
    this.#showWritten({ put: saved });
    const { live, run } = chat.getSnapshot();
    if (live?.id === replyId && run?.isElsewhere) chat.dispatch({ type: 'detach' });
  }
}
