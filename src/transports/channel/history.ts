import type { Message } from '../../core/model.js';
import { makeMessage } from '../../core/reducer.js';
import { newId } from '../../core/state.js';
import type { Link } from '../../core/transport.js';
import type { Fields } from '../fields.js';
import { newestPage, type Page } from './event-pages.js';
import { catchUp, replaceCopy, sessionStart, unheardStart, wasHeard, without } from './merge-history.js';
import type { ChannelRest } from './rest.js';
import { isUserEvent, storedMessages } from './stored-messages.js';

type Messages = readonly Message[];

/** What one page leaves for the next. */
interface Edge {
  readonly page: Page;
  readonly prefix: string;
  /** Where the page starts, counted from the start of the first one fetched. */
  readonly position: number;
  readonly messages: Messages;
  /** The events before the first user message, whose reply the next page may extend. */
  readonly head: readonly Fields[];
}

async function readPage(page: Page, newer?: Edge): Promise<Edge> {
  const prefix = newer?.prefix ?? newId();
  const position = newer ? newer.position - page.events.length : 0;
  const events = page.events.concat(newer?.head ?? []);
  const messages = await storedMessages(events, (index) => `${prefix}:${position + index}`);
  const firstUser = events.findIndex(isUserEvent);
  return { page, prefix, position, messages, head: firstUser < 0 ? events : events.slice(0, firstUser) };
}

/** The transcript's side of a session. REST may be absent or blocked, and then the transcript stays as it is. */
export class History {
  #edge?: Edge;
  #loadingOlder?: Promise<void>;
  /** Counts the changes of session, so that a late answer about an old one is dropped. */
  #epoch = 0;

  constructor(
    private readonly link: Link,
    private readonly rest: ChannelRest,
  ) {}

  /**
   * Shows a session in place of the messages from `from` on, if it has any. Resolves to how many it has, if the server
   * says.
   */
  async open(session: string, from = sessionStart(this.#shown)): Promise<number | undefined> {
    this.#epoch++;
    const shown = this.#shown;
    const edge = await this.#fetch(session);
    if (!edge) return undefined;
    const since = this.#since(shown);
    const stored = without(edge.messages, since);
    if (!stored.length) return edge.page.events.length ? 0 : undefined;
    this.#edge = { ...edge, messages: stored };
    this.#show([...shown.slice(0, from), ...replaceCopy(shown.slice(from), stored), ...since]);
    return stored.length;
  }

  /** Fills in what happened in the session while the socket was down. Resolves to whether the server said. */
  async catchUp(session: string): Promise<boolean> {
    const shown = this.#shown;
    if (!this.#edge && !shown.some(({ role }) => role === 'user')) return (await this.open(session)) !== undefined;
    const edge = await this.#fetch(session);
    if (!edge || shown !== this.#shown) return !!edge;
    const from = sessionStart(shown);
    const merged = shown.slice(0, from).concat(catchUp(shown.slice(from), edge.messages));
    // A server can take the id of a session that it no longer has.
    if (edge.page.events.length && !edge.messages.length && wasHeard(shown)) this.sayLost(session);
    else if (merged.some((message, index) => message !== shown[index])) this.#show(merged);
    return true;
  }

  /** Marks that the agent no longer remembers what is above, and which session that was. */
  sayLost(session: string): void {
    this.#epoch++;
    const shown = this.#shown;
    const part = { type: 'notice', code: 'sessionLost', wire: session } as const;
    const at = unheardStart(shown);
    if (shown.length && sessionStart(shown) >= at) return;
    if (at === shown.length) return this.link.emit({ type: 'part', part });
    // That message can be retried in the new session, and only while it is the last.
    this.#show(shown.toSpliced(at, 0, makeMessage(newId(), 'assistant', [part])));
  }

  loadOlder(): Promise<void> {
    return (this.#loadingOlder ??= this.#loadOlder().finally(() => (this.#loadingOlder = undefined)));
  }

  async #loadOlder(): Promise<void> {
    const newer = this.#edge;
    if (!newer?.page.older) return;
    const edge = await readPage(await newer.page.older(), newer);
    if (newer !== this.#edge) return;
    const shown = this.#shown;
    const at = Math.max(0, shown.indexOf(newer.messages[0]!));
    const firstUser = newer.messages.findIndex(({ role }) => role === 'user');
    const reread = firstUser < 0 ? newer.messages.length : firstUser;
    this.#edge = edge.messages.length ? edge : { ...edge, messages: newer.messages };
    this.#show(shown.slice(0, at).concat(edge.messages, shown.slice(at + reread)));
  }

  get #shown(): Messages {
    return this.link.getSnapshot().messages;
  }

  #since(before: Messages): Messages {
    const ids = new Set(before.map(({ id }) => id));
    return this.#shown.filter(({ id }) => !ids.has(id));
  }

  async #fetch(session: string): Promise<Edge | undefined> {
    const epoch = this.#epoch;
    const edge = await newestPage(this.rest, session)
      .then(readPage)
      .catch(() => undefined);
    return epoch === this.#epoch ? edge : undefined;
  }

  #show(messages: Messages): void {
    this.link.emit({ type: 'history', messages, hasOlder: !!this.#edge?.page.older });
  }
}
