import type { Message } from '../../core/model.js';
import { makeMessage } from '../../core/reducer.js';
import { newId } from '../../core/state.js';
import type { Link } from '../../core/transport.js';
import type { Fields } from '../fields.js';
import { newestPage, type Page } from './event-pages.js';
import {
  hasDeliveredMessage,
  mergeMissed,
  replaceCopy,
  sessionStart,
  unconfirmedStart,
  withoutSent,
} from './merge-history.js';
import type { ChannelRest } from './rest.js';
import { isUserEvent, storedMessages } from './stored-messages.js';

type Messages = readonly Message[];

/** A page of events read as messages, with what is needed to join an older page to it. */
interface LoadedPage {
  readonly page: Page;
  readonly idPrefix: string;
  /** Where the page starts, counted from the start of the first one fetched. */
  readonly position: number;
  readonly messages: Messages;
  /** The events before the first user message, whose reply the next page may extend. */
  readonly leadingEvents: readonly Fields[];
}

async function readPage(page: Page, newer?: LoadedPage): Promise<LoadedPage> {
  const idPrefix = newer?.idPrefix ?? newId();
  const position = newer ? newer.position - page.events.length : 0;
  const events = page.events.concat(newer?.leadingEvents ?? []);
  const messages = await storedMessages(events, (index) => `${idPrefix}:${position + index}`);
  const firstUser = events.findIndex(isUserEvent);
  return { page, idPrefix, position, messages, leadingEvents: firstUser < 0 ? events : events.slice(0, firstUser) };
}

/** Fills the transcript from the server's history. Where REST is absent or blocked, the transcript stays as it is. */
export class History {
  #oldestPage?: LoadedPage;
  #loadingOlder?: Promise<void>;
  /** Counts the changes of session, so that a late answer about an old one is dropped. */
  #epoch = 0;

  constructor(
    private readonly link: Link,
    private readonly rest: ChannelRest,
  ) {}

  /**
   * Shows a session in place of the messages from `from` on, if it has any. Resolves to how many it has, or to
   * undefined if the server does not say.
   */
  async open(session: string, from = sessionStart(this.#shown)): Promise<number | undefined> {
    this.#epoch++;
    const shown = this.#shown;
    const loaded = await this.#fetch(session);
    if (!loaded) return undefined;
    const added = this.#addedSince(shown);
    const stored = withoutSent(loaded.messages, added);
    if (!stored.length) return loaded.page.events.length ? 0 : undefined;
    this.#oldestPage = { ...loaded, messages: stored };
    this.#show([...shown.slice(0, from), ...replaceCopy(shown.slice(from), stored), ...added]);
    return stored.length;
  }

  /** Fills in what happened in the session while the socket was down. Resolves to whether the history was fetched. */
  async catchUp(session: string): Promise<boolean> {
    const shown = this.#shown;
    const isEmpty = !this.#oldestPage && !shown.some(({ role }) => role === 'user');
    if (isEmpty) return (await this.open(session)) !== undefined;
    const loaded = await this.#fetch(session);
    if (!loaded) return false;
    // The transcript changed during the request, so the answer is out of date.
    if (shown !== this.#shown) return true;
    const from = sessionStart(shown);
    const merged = shown.slice(0, from).concat(mergeMissed(shown.slice(from), loaded.messages));
    // A server can accept the id of a session that it no longer has.
    const isEmptyOnServer = loaded.page.events.length > 0 && !loaded.messages.length;
    if (isEmptyOnServer && hasDeliveredMessage(shown)) this.markLost(session);
    else if (merged.some((message, index) => message !== shown[index])) this.#show(merged);
    return true;
  }

  /** Marks that the agent no longer remembers what is above, and which session that was. */
  markLost(session: string): void {
    this.#epoch++;
    const shown = this.#shown;
    const part = { type: 'notice', code: 'sessionLost', wire: session } as const;
    const at = unconfirmedStart(shown);
    const isAlreadyMarked = shown.length > 0 && sessionStart(shown) >= at;
    if (isAlreadyMarked) return;
    if (at === shown.length) return this.link.emit({ type: 'part', part });
    // The notice goes above an unconfirmed message, which can be retried only while it is the last.
    this.#show(shown.toSpliced(at, 0, makeMessage(newId(), 'assistant', [part])));
  }

  loadOlder(): Promise<void> {
    this.#loadingOlder ??= this.#loadOlder().finally(() => {
      this.#loadingOlder = undefined;
    });
    return this.#loadingOlder;
  }

  async #loadOlder(): Promise<void> {
    const newer = this.#oldestPage;
    if (!newer?.page.older) return;
    const loaded = await readPage(await newer.page.older(), newer);
    if (newer !== this.#oldestPage) return;
    const shown = this.#shown;
    const at = Math.max(0, shown.indexOf(newer.messages[0]!));
    const firstUser = newer.messages.findIndex(({ role }) => role === 'user');
    // What came before the newer page's first user message was read again with the older page.
    const replacedCount = firstUser < 0 ? newer.messages.length : firstUser;
    this.#oldestPage = loaded.messages.length ? loaded : { ...loaded, messages: newer.messages };
    this.#show(shown.slice(0, at).concat(loaded.messages, shown.slice(at + replacedCount)));
  }

  get #shown(): Messages {
    return this.link.getSnapshot().messages;
  }

  #addedSince(before: Messages): Messages {
    const ids = new Set(before.map(({ id }) => id));
    return this.#shown.filter(({ id }) => !ids.has(id));
  }

  async #fetch(session: string): Promise<LoadedPage | undefined> {
    const epoch = this.#epoch;
    const loaded = await newestPage(this.rest, session)
      .then(readPage)
      .catch(() => undefined);
    return epoch === this.#epoch ? loaded : undefined;
  }

  #show(messages: Messages): void {
    this.link.emit({ type: 'history', messages, hasOlder: !!this.#oldestPage?.page.older });
  }
}
