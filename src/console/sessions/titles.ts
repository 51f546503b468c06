import type { ChatState } from '../../core/state.js';
import { titleOf, toTitle } from '../../storage/title.js';
import { newestPage } from '../../transports/channel/event-pages.js';
import type { ChannelRest } from '../../transports/channel/rest.js';
import { isUserEvent } from '../../transports/channel/stored-messages.js';
import { asText } from '../../transports/fields.js';

/** A browser opens few connections to one server, and other requests need some of them. */
const MAX_CONCURRENT_REQUESTS = 3;
/** Titles that arrive within this time are drawn in one update. */
const BATCH_MS = 100;

/** The current session's title, from its first message. It is empty if that message is not loaded. */
export function titleFromTranscript({ messages, hasOlder }: ChatState): string {
  // The messages above this notice belong to an earlier session.
  const noticeIndex = messages.findLastIndex(({ parts }) =>
    parts.some((part) => part.type === 'notice' && part.code === 'sessionLost'),
  );
  if (noticeIndex < 0 && hasOlder) return '';
  return titleOf(messages.slice(noticeIndex + 1)) ?? '';
}

/** The empty string for a session with no message, and `undefined` if its first message is out of reach. */
async function fetchTitle(rest: ChannelRest, id: string): Promise<string | undefined> {
  let page = await newestPage(rest, id);
  let first = page.events.find(isUserEvent);
  while (page.older) {
    page = await page.older();
    first = page.events.find(isUserEvent) ?? first;
  }
  if (first) return toTitle(asText(first.content)?.trim() ?? '');
  // Some servers give only the last events, which may be the tail of one answer.
  return page.events.some(({ content }) => content) ? undefined : '';
}

/** A cache of session titles. Servers keep none, so each is read from its session's first message, on demand. */
export class Titles {
  /** Changes whenever a title does. */
  version = 0;
  readonly #cache = new Map<string, string | undefined>();
  /** Each session's `updatedAt` when its title was requested. A missing title is requested again once that changes. */
  readonly #requested = new Map<string, number | undefined>();
  readonly #queue = new Set<string>();
  #activeRequests = 0;
  #batchTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly rest: ChannelRest,
    private readonly onChange: () => void,
  ) {}

  get pendingCount(): number {
    return this.#queue.size + this.#activeRequests;
  }

  /** The empty string for a session with no message, and `undefined` for a title that is not known. */
  cached(id: string): string | undefined {
    return this.#cache.get(id);
  }

  /** Gives the cached title, and queues a request if there is none. */
  request(id: string, updatedAt?: number): string | undefined {
    const title = this.cached(id);
    const isRequested = this.#requested.has(id) && this.#requested.get(id) === updatedAt;
    if (!title && !isRequested) {
      this.#requested.set(id, updatedAt);
      this.#queue.add(id);
      if (this.#activeRequests < MAX_CONCURRENT_REQUESTS) void this.#drainQueue();
    }
    return title;
  }

  /** Lets a missing title be requested again. Some servers never change a session's `updatedAt`. */
  invalidate(id: string): void {
    this.#requested.delete(id);
  }

  /** Drops the requests that have not started. */
  cancelQueued(): void {
    for (const id of this.#queue) this.invalidate(id);
    this.#queue.clear();
  }

  async #drainQueue(): Promise<void> {
    this.#activeRequests++;
    for (const id of this.#queue) {
      this.#queue.delete(id);
      const title = await fetchTitle(this.rest, id).catch(() => undefined);
      if (!this.cached(id)) this.#cache.set(id, title);
      this.#notifySoon();
    }
    this.#activeRequests--;
  }

  #notifySoon(): void {
    if (this.#batchTimer) return;
    this.#batchTimer = setTimeout(() => {
      this.#batchTimer = undefined;
      this.version++;
      this.onChange();
    }, BATCH_MS);
  }
}
