import type { ReactiveElement } from 'lit';
import { newestPage } from '../../transports/channel/event-pages.js';
import type { ChannelRest } from '../../transports/channel/rest.js';
import { isUserEvent } from '../../transports/channel/stored-messages.js';
import { asText } from '../../transports/fields.js';

/** Leaves the browser connections for everything else. */
const AT_ONCE = 3;
/** Titles that arrive together are drawn together. */
const BATCH_MS = 100;

export const titleFrom = (text: string): string => text.trim().slice(0, 120).replace(/\s+/g, ' ');

/** Servers keep no titles, so each is read from its session's first message, once somebody asks for it. */
export class Titles {
  /** Changes whenever a title does. */
  version = 0;
  /** The empty string for a session with no message, and `undefined` for one that is asked for or cannot be read. */
  readonly #known = new Map<string, string | undefined>();
  /** When each session with no title was last changed: it is worth asking again only after another change. */
  readonly #askedAt = new Map<string, number | undefined>();
  readonly #waiting = new Set<string>();
  #active = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly rest: ChannelRest,
    private readonly reader: ReactiveElement,
  ) {}

  get pending(): number {
    return this.#waiting.size + this.#active;
  }

  /** The title, if it is here. If not, it is fetched in its turn. */
  of(id: string, updatedAt?: number): string | undefined {
    const title = this.#known.get(id);
    if (title || (this.#askedAt.has(id) && this.#askedAt.get(id) === updatedAt)) return title;
    this.#askedAt.set(id, updatedAt);
    this.#waiting.add(id);
    if (this.#active < AT_ONCE) void this.#work();
    return title;
  }

  known(id: string): string | undefined {
    return this.#known.get(id);
  }

  /** Has a session asked about again, for a server whose times do not move. */
  doubt(id: string): void {
    this.#askedAt.delete(id);
  }

  /** Drops the requests that have not started. */
  cancel(): void {
    for (const id of this.#waiting) this.doubt(id);
    this.#waiting.clear();
  }

  async #work(): Promise<void> {
    this.#active++;
    for (const id of this.#waiting) {
      this.#waiting.delete(id);
      this.#learn(id, await this.#fetch(id).catch(() => undefined));
    }
    this.#active--;
  }

  #learn(id: string, title: string | undefined): void {
    if (!this.#known.get(id)) this.#known.set(id, title);
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.version++;
      this.reader.requestUpdate();
    }, BATCH_MS);
  }

  async #fetch(id: string): Promise<string | undefined> {
    let page = await newestPage(this.rest, id);
    let first = page.events.find(isUserEvent);
    while (page.older) {
      page = await page.older();
      first = page.events.find(isUserEvent) ?? first;
    }
    if (first) return titleFrom(asText(first.content) ?? '');
    // Some servers give only the last events, which may be the tail of one answer.
    return page.events.some(({ content }) => content) ? undefined : '';
  }
}
