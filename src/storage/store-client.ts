import type {
  ConversationChanges,
  ConversationStore,
  ConversationSummary,
  SavedConversation,
  SavedMessage,
} from '../core/store.js';
import { applied, combine } from './changes.js';
import { checked } from './format.js';

/** Past this, a store that has not answered counts as failing, so that chat can go on. */
const TIMEOUT_MS = 5000;
const RETRY_MS = 3000;
const BULK_PAGE = 250;

/** The last write under each key. A chat that takes the key over waits for it, or it would read a stale copy. */
const lastWrites = new Map<string, Promise<unknown>>();

function withTimeout<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The store did not answer.')), TIMEOUT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** One key's conversations in a store. Reads are checked, writes go one at a time, and a failed write is kept. */
export class StoreClient {
  readonly #unwritten = new Map<string, ConversationChanges>();
  #isQueued = false;
  #retry?: ReturnType<typeof setTimeout>;
  #isClosed = false;

  constructor(
    public store: ConversationStore,
    readonly key: string,
    private readonly onWrite: (failure?: { error: unknown }) => void,
  ) {}

  get hasUnwritten(): boolean {
    return this.#unwritten.size > 0;
  }

  async latest(): Promise<string | undefined> {
    const id = (await this.#read(() => this.store.latest(this.key))) ?? undefined;
    if (id !== undefined && typeof id !== 'string') throw new Error("The latest conversation's id is damaged.");
    return id;
  }

  async list(): Promise<ConversationSummary[]> {
    return (await this.#read(() => this.store.list(this.key))).toSorted((a, b) => b.updatedAt - a.updatedAt);
  }

  /** It includes what could not be written yet. */
  read(id: string, limit: number, before?: string): Promise<SavedConversation> {
    return this.#read(async () => {
      const unwritten = this.#unwritten.get(id);
      const extra = unwritten?.remove?.length ?? 0;
      const page = checked(await this.store.read(this.key, id, { limit: limit + extra, before }));
      if (!unwritten) return page;
      const put = unwritten.put?.filter(({ position }) => !before || position < before);
      const { fields, messages } = applied(page, { ...unwritten, put });
      return { fields, messages: messages.slice(-limit) };
    });
  }

  /** Every message, or all of those before a position. It reads in pages, so that the page stays responsive. */
  async readAll(id: string, before?: string, signal?: AbortSignal): Promise<SavedMessage[]> {
    const pages: (readonly SavedMessage[])[] = [];
    while (!signal?.aborted) {
      const { messages } = await this.read(id, BULK_PAGE, before);
      if (!messages.length) break;
      if (before && messages.at(-1)!.position >= before) throw new Error("The store's read() ignores `before`.");
      pages.push(messages);
      before = messages[0]!.position;
    }
    return pages.reverse().flat();
  }

  write(id: string, changes: ConversationChanges): void {
    if (changes.isLatest) {
      for (const [other, earlier] of this.#unwritten) this.#unwritten.set(other, { ...earlier, isLatest: false });
    }
    this.#unwritten.set(id, combine(this.#unwritten.get(id), changes));
    if (!this.#retry) this.#queueFlush();
  }

  delete(id: string): Promise<void> {
    return withTimeout(
      this.#enqueue(async () => {
        await this.store.delete(this.key, id);
        this.#unwritten.delete(id);
        // There may be room now.
        this.#queueFlush();
      }),
    );
  }

  /** Resolves once every write so far has been tried. */
  async idle(): Promise<void> {
    // A change is written a microtask after it is made.
    await Promise.resolve();
    await lastWrites.get(this.key);
  }

  /** Writes what is waiting, now. Only a page that is closing may jump the queue like this. */
  flush(): void {
    const flushed = this.#flush();
    this.#enqueue(() => flushed);
  }

  /** Gives what is waiting one last try. */
  close(): void {
    this.#isClosed = true;
    this.#queueFlush();
  }

  async #flush(): Promise<void> {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    const batch = [...this.#unwritten];
    this.#unwritten.clear();
    let failure: { error: unknown } | undefined;
    await Promise.all(
      batch.map(async ([id, changes]) => {
        const write = (async () => this.store.write(this.key, id, changes))();
        // A slow write is reported, but not sent again: the first might land after the second.
        withTimeout(write.catch(() => {})).catch((error) => this.onWrite({ error }));
        await write.catch((error) => {
          failure = { error };
          const isSuperseded = [...this.#unwritten.values()].some(({ isLatest }) => isLatest);
          this.#unwritten.set(
            id,
            combine(isSuperseded ? { ...changes, isLatest: false } : changes, this.#unwritten.get(id)),
          );
        });
      }),
    );
    if (failure && !this.#isClosed) this.#retry = setTimeout(() => this.#queueFlush(), RETRY_MS);
    this.onWrite(failure);
  }

  #queueFlush(): void {
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.#enqueue(async () => {
      this.#isQueued = false;
      if (this.#unwritten.size) await this.#flush();
    });
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    const done = Promise.resolve(lastWrites.get(this.key)).then(work);
    lastWrites.set(
      this.key,
      done.catch(() => {}),
    );
    return done;
  }

  #read<T>(read: () => Promise<T>): Promise<T> {
    return withTimeout(Promise.resolve(lastWrites.get(this.key)).then(read));
  }
}
