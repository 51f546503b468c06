import type { Merge } from '../core/changes.js';
import { currentMoment } from '../core/dispatcher.js';
import type { Message } from '../core/model.js';
import { openState, reduce } from '../core/reducer.js';
import type { ChatState } from '../core/state.js';
import type { ConversationChanges } from '../core/store.js';
import type { Tree, TreeNode } from '../core/tree.js';
import { encodeRow, isUnfinished, type Row } from './rows.js';

/** A position is a time, a random number that tells tabs apart, and an index: one save's messages stay together. */
const TIME_DIGITS = 14;
const RANDOM_DIGITS = 10;
const INDEX_DIGITS = 7;

const digits = (value: number, count: number): string => String(value).padStart(count, '0');

interface Entry extends Row {
  /** The message as the controller has it. Another tab's unfinished reply is shown as ended, unless it is followed. */
  readonly shown: Message;
}

/** A reply that nobody here can carry on: cut off if it was streaming, and stopped if it was waiting for an answer. */
export function ended(message: Message): Message {
  if (!isUnfinished(message)) return message;
  const moment = currentMoment();
  const ending =
    message.status === 'waiting' ? ({ type: 'run-end', outcome: 'stopped' } as const) : ({ type: 'cut-off' } as const);
  return reduce(openState({ messages: [message] }, moment), ending, moment).lastReply!;
}

/** One conversation's rows as the store has them, so that only what differs is written. */
export class RowIndex {
  readonly #entries = new Map<string, Entry>();
  #newestId?: string;
  /** Positions are never used again, so a row that turns up at one of these was sent before its removal. */
  readonly #removedPositions = new Set<string>();
  /** The tree and the live reply's id as of the last write. */
  #written: { tree?: Tree; liveId?: string } = {};

  get isEmpty(): boolean {
    return !this.#entries.size;
  }

  has(id: string): boolean {
    return this.#entries.has(id);
  }

  isUnderWay(id: string): boolean {
    const entry = this.#entries.get(id);
    return !!entry && isUnfinished(entry.message);
  }

  nodeOf(id: string): TreeNode {
    const { shown, parentId } = this.#entries.get(id)!;
    return { message: shown, parentId };
  }

  /** Records a row that the controller has its own copy of. That copy is written only if it differs. */
  note(row: Row, own: Message): void {
    const message = JSON.stringify(own) === JSON.stringify(row.message) ? own : row.message;
    this.#set({ ...row, message, shown: message });
  }

  /** Records rows from the store or another tab, and returns the change that shows them. */
  absorb(rows: readonly Row[], removedPositions: readonly string[], state: ChatState): Merge {
    const removed = new Set(removedPositions);
    const removedIds = removed.size ? this.#idsWhere(({ position }) => removed.has(position)) : [];
    this.#forget(removedIds);
    const fresh = rows.filter((row) => !this.#isOutdated(row));
    for (const row of fresh) this.#set({ ...row, shown: ended(row.message) });

    const changedIds = new Set(fresh.map(({ message }) => message.id));
    const nodes = (): TreeNode[] => [...changedIds].map((id) => this.nodeOf(id));
    const { run, live } = state;
    const hasOwnRun = run && !run.isElsewhere && !changedIds.has(live!.id);
    if (hasOwnRun) return { type: 'merge', nodes: nodes(), removedIds };

    // A reply that was being followed returns to the tree, unless it is still the head.
    if (live && this.has(live.id)) changedIds.add(live.id);
    const head = this.#head;
    if (!head || !isUnfinished(head.message))
      return { type: 'merge', nodes: nodes(), removedIds, headId: head?.message.id };
    changedIds.delete(head.message.id);
    const headRun = head.run ?? openState({ messages: [head.message] }, currentMoment()).run!;
    const followed = { reply: head.message, run: headRun };
    return { type: 'merge', nodes: nodes(), removedIds, headId: head.parentId, followed };
  }

  /** Records the whole conversation after its first page, and returns the change that adds the rest. */
  absorbOlder(rows: readonly Row[]): Merge {
    const isPresent = (id: string | undefined): boolean => id === undefined || this.has(id);
    const older = rows.filter(({ message }) => !this.has(message.id));
    for (const row of older) this.#set({ ...row, shown: ended(row.message) });
    // Only the whole shows which parents are really gone.
    const adopted = rows.filter(({ message }) => !isPresent(this.#entries.get(message.id)!.parentId));
    for (const { message, parentId } of adopted) this.#set({ ...this.#entries.get(message.id)!, parentId });
    return { type: 'merge', nodes: [...older, ...adopted].map(({ message }) => this.nodeOf(message.id)) };
  }

  /** Records that the store is to match `state`, and returns what to write. The live reply counts only if `withLive`. */
  record(state: ChatState, withLive: boolean): Required<Pick<ConversationChanges, 'put' | 'remove'>> {
    const { tree, messages, live, run } = state;
    const hasTreeChanged = tree !== this.#written.tree || live?.id !== this.#written.liveId;
    this.#written = { tree, liveId: live?.id };
    const remove = hasTreeChanged ? this.#removeMissing(state) : [];
    const changed: Omit<Row, 'position'>[] = hasTreeChanged ? tree.filter((node) => this.#differs(node)) : [];
    const isOwnLive = live && !run!.isElsewhere;
    if (isOwnLive && (withLive || !this.has(live.id))) {
      changed.push({ message: live, parentId: messages.at(-1)?.id, run, savedAt: Date.now() });
    }

    const nextPosition = this.#positions();
    for (const row of changed) {
      const position = this.#entries.get(row.message.id)?.position ?? nextPosition();
      this.#set({ ...row, position, shown: row.message });
    }
    const ids = new Set(changed.map(({ message }) => message.id));
    if (!run?.isElsewhere && this.#markHead(live?.id ?? messages.at(-1)?.id)) ids.add(this.#newestId!);
    return { put: [...ids].map((id) => encodeRow(this.#entries.get(id)!)), remove };
  }

  get #newest(): Entry | undefined {
    return this.#entries.get(this.#newestId ?? '');
  }

  get #head(): Entry | undefined {
    return this.#entries.get(this.#newest?.headId ?? '') ?? this.#newest;
  }

  /** Notes the head on the newest row. Returns whether that row changed. */
  #markHead(id: string | undefined): boolean {
    const newest = this.#newest;
    const headId = id === this.#newestId ? undefined : id;
    const isAnotherTabs = newest && newest.shown !== newest.message;
    if (!newest || isAnotherTabs || newest.headId === headId) return false;
    this.#set({ ...newest, headId });
    return true;
  }

  #differs({ message, parentId }: TreeNode): boolean {
    const entry = this.#entries.get(message.id);
    return entry?.shown !== message || entry.parentId !== parentId;
  }

  /** Notes from other tabs and reads of the store can arrive out of order. */
  #isOutdated({ message, position, savedAt = 0 }: Row): boolean {
    if (this.#removedPositions.has(position)) return true;
    const entry = this.#entries.get(message.id);
    if (!entry || !isUnfinished(message)) return false;
    return !isUnfinished(entry.message) || savedAt < (entry.savedAt ?? 0);
  }

  #removeMissing({ tree, live }: ChatState): string[] {
    const present = new Set([live?.id, ...tree.map(({ message }) => message.id)]);
    const ids = this.#idsWhere(({ message }) => !present.has(message.id));
    const positions = ids.map((id) => this.#entries.get(id)!.position);
    this.#forget(ids);
    return positions;
  }

  #idsWhere(fits: (entry: Entry) => boolean): string[] {
    return [...this.#entries.values()].filter(fits).map(({ message }) => message.id);
  }

  #set(entry: Entry): void {
    this.#entries.set(entry.message.id, entry);
    if (entry.position > (this.#newest?.position ?? '')) this.#newestId = entry.message.id;
  }

  #forget(ids: readonly string[]): void {
    for (const id of ids) {
      this.#removedPositions.add(this.#entries.get(id)!.position);
      this.#entries.delete(id);
    }
    if (!this.#newest) this.#entries.forEach((entry) => this.#set(entry));
  }

  /** Gives new positions, after every known one even if the clock has been set back. */
  #positions(): () => string {
    const newestTime = Number(this.#newest?.position.slice(0, TIME_DIGITS) ?? 0);
    const random = crypto.getRandomValues(new Uint32Array(1))[0]!;
    const stem = digits(Math.max(Date.now(), newestTime + 1), TIME_DIGITS) + digits(random, RANDOM_DIGITS);
    let index = 0;
    return () => stem + digits(index++, INDEX_DIGITS);
  }
}
