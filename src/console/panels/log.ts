import { css, html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { define } from '../../elements/base/element.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { newestPage, type Page } from '../../transports/channel/event-pages.js';
import { asText, type Fields } from '../../transports/fields.js';
import { Resource } from '../server/resource.js';
import { renderPlaceholder, renderSearchBox } from './controls.js';
import { Panel } from './panel.js';

/** How many rows are drawn at first, and how many "Show more" adds. */
const ROWS_PER_STEP = 100;
const MAX_PREVIEW_LENGTH = 120;

interface Entry {
  readonly type?: string;
  readonly json: string;
  readonly preview: string;
  isOpen: boolean;
}

interface Log {
  readonly session?: string;
  /** Newest first. */
  readonly entries: readonly Entry[];
  readonly hasOlder: boolean;
}

function toEntry(event: Fields): Entry {
  const details = Object.entries(event).filter(([key]) => key !== 'type' && key !== 'timestamp');
  const preview = details.map(([, value]) => asText(value) ?? JSON.stringify(value)).join(' ');
  return {
    type: asText(event.type),
    json: JSON.stringify(event),
    preview: preview.slice(0, MAX_PREVIEW_LENGTH),
    isOpen: false,
  };
}

function filterEntries(entries: readonly Entry[], query: string): readonly Entry[] {
  if (!query) return entries;
  const typed = query.toLowerCase();
  // A quote or a backslash is found both as it is typed and as JSON escapes it.
  const escaped = JSON.stringify(typed).slice(1, -1);
  return entries.filter((entry) => {
    const json = entry.json.toLowerCase();
    return json.includes(typed) || json.includes(escaped);
  });
}

const styles = css`
  .card > li {
    padding: 0;
  }
  .event {
    display: flex;
    justify-content: start;
    inline-size: 100%;
    padding-inline: 8px;
    font: 0.867em var(--_mono);
    outline-offset: -2px;
  }
  .event b {
    color: var(--_text);
  }
  wf-json {
    margin: 2px 14px 10px;
  }
`;

/** @internal */
@define('wf-console-log')
export class LogPanel extends Panel {
  static override styles = [Panel.styles, disclosure, styles];

  @state() private query = '';
  @state() private rowLimit = ROWS_PER_STEP;

  /** How many pages of a session the visitor has asked for. */
  #requested: { readonly session?: string; pages: number } = { pages: 1 };
  readonly #log: Resource<Log> = new Resource(() => this.#fetch());

  protected readonly resources = [this.#log];

  protected renderContent(): TemplateResult {
    return html`<div class="line">
        ${renderSearchBox(this.labels.searchLog, (query) => this.#search(query))}
        <button @click=${() => this.refresh()}>${this.labels.refreshLog}</button>
      </div>
      ${this.renderResource(this.#log, (log) => this.#renderLog(log))}`;
  }

  #renderLog(log: Log): TemplateResult {
    const { labels, query, rowLimit } = this;
    const isCurrentSession = log.session === this.chat!.getSnapshot().session.id;
    if (!isCurrentSession) return renderPlaceholder(labels.panelLoading);
    const found = filterEntries(log.entries, query);
    const count = this.i18n.formatNumber(found.length);
    return html`<p class="muted" role="status">${query ? labels.matchCount(count) : labels.logEvents(count)}</p>
      <ul class="card" ?hidden=${!found.length}>
        ${found.slice(0, rowLimit).map((entry) => guard([entry, entry.isOpen], () => this.#renderEntry(entry)))}
      </ul>
      ${found.length > rowLimit ? html`<button @click=${this.#showMore}>${labels.showMoreRows}</button>` : nothing}
      ${log.hasOlder ? html`<button @click=${this.#loadOlder}>${labels.loadEarlierEvents}</button>` : nothing}`;
  }

  #renderEntry(entry: Entry): TemplateResult {
    const toggle = (): void => {
      entry.isOpen = !entry.isOpen;
      this.requestUpdate();
    };
    return html`<li dir="ltr">
      <button class="quiet event" aria-expanded=${entry.isOpen} @click=${toggle}>
        <span class="chevron">${icon(CHEVRON)}</span><b>${entry.type ?? '?'}</b>
        <span class="truncate">${entry.preview}</span>
      </button>
      ${entry.isOpen ? html`<wf-json .text=${entry.json} .key=${`event ${entry.preview}`}></wf-json>` : nothing}
    </li>`;
  }

  #search(query: string): void {
    this.query = query;
    this.rowLimit = ROWS_PER_STEP;
  }

  #showMore(): void {
    this.rowLimit += ROWS_PER_STEP;
  }

  /** The refresh that follows every change fetches the added page. */
  #loadOlder(): Promise<void> {
    return this.applyChange(async () => {
      this.#requested.pages++;
      return {};
    });
  }

  /** The log is fetched again after every run, so this keeps the pages that were loaded and the entries that were open. */
  async #fetch(): Promise<Log> {
    const session = this.chat!.getSnapshot().session.id;
    if (session !== this.#requested.session) this.#requested = { session, pages: 1 };
    let page: Page = session ? await newestPage(this.server.rest, session) : { events: [] };
    let { events } = page;
    for (let loaded = 1; page.older && loaded < this.#requested.pages; loaded++) {
      page = await page.older();
      events = page.events.concat(events);
    }
    const entries = events.map(toEntry).reverse();
    this.#restoreOpenEntries(entries);
    return { session, entries, hasOlder: page.older !== undefined };
  }

  #restoreOpenEntries(entries: readonly Entry[]): void {
    const previous = this.#log.value?.entries ?? [];
    const openEvents = new Set(previous.filter(({ isOpen }) => isOpen).map(({ json }) => json));
    for (const entry of entries) {
      entry.isOpen = openEvents.has(entry.json);
      // Of several identical events, only the first is opened.
      openEvents.delete(entry.json);
    }
  }
}
