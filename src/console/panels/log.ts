import { css, html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { define } from '../../elements/base/element.js';
import '../../elements/data/json-tree.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { newestPage, type Page } from '../../transports/channel/event-pages.js';
import { asText, type Fields } from '../../transports/fields.js';
import { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { Panel } from './panel.js';

const ROWS = 100;

interface Entry {
  readonly type?: string;
  readonly json: string;
  readonly preview: string;
  open?: boolean;
}

interface Log {
  readonly session?: string;
  /** Newest first. */
  readonly entries: readonly Entry[];
  readonly hasOlder: boolean;
}

function entryOf(event: Fields): Entry {
  const rest = Object.entries(event).filter(([key]) => key !== 'type' && key !== 'timestamp');
  const preview = rest.map(([, value]) => asText(value) ?? JSON.stringify(value)).join(' ');
  return { type: asText(event.type), json: JSON.stringify(event), preview: preview.slice(0, 120) };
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
  @state() private limit = ROWS;

  /** How many pages of a session the visitor has asked for. */
  #wanted: { readonly session?: string; pages: number } = { pages: 1 };
  readonly #log: Resource<Log> = new Resource(() => this.#fetch());

  protected readonly resources = [this.#log];

  protected content(): TemplateResult {
    const { labels } = this;
    const { id } = this.chat!.getSnapshot().session;
    const search = (query: string): void => void Object.assign(this, { query, limit: ROWS });
    return html`<div class="line">
        ${this.searchBox(labels.searchLog, search)}<button @click=${() => this.refresh()}>${labels.refreshLog}</button>
      </div>
      ${this.show(this.#log, (log) => (log.session === id ? this.#renderLog(log) : this.blank(labels.panelLoading)))}`;
  }

  /** A run's end fetches the log anew, which must neither shorten it nor fold what is being read. */
  async #fetch(): Promise<Log> {
    const session = this.chat!.getSnapshot().session.id;
    if (session !== this.#wanted.session) this.#wanted = { session, pages: 1 };
    let page: Page = session ? await newestPage(this.server.rest, session) : { events: [] };
    let { events } = page;
    for (let count = 1; page.older && count < this.#wanted.pages; count++) {
      page = await page.older();
      events = page.events.concat(events);
    }
    const unfolded = new Set(this.#log.value?.entries.flatMap(({ json, open }) => (open ? json : [])));
    const entries = events.map(entryOf).reverse();
    for (const entry of entries) entry.open = unfolded.delete(entry.json);
    return { session, entries, hasOlder: !!page.older };
  }

  #renderLog(log: Log): TemplateResult {
    const { labels } = this;
    const query = this.query.toLowerCase();
    // A quote or a backslash is found as it is typed, and as JSON spells it.
    const spelled = JSON.stringify(query).slice(1, -1);
    const isFound = (json: string): boolean => json.includes(query) || json.includes(spelled);
    const found = query ? log.entries.filter(({ json }) => isFound(json.toLowerCase())) : log.entries;
    const loadOlder = (): Promise<void> =>
      this.act(async () => {
        this.#wanted.pages++;
        return {};
      });
    return html`<p class="muted" role="status">${labels[query ? 'matchCount' : 'logEvents'](this.number(found.length))}</p>
      <ul class="card" ?hidden=${!found.length}>
        ${found.slice(0, this.limit).map((entry) => guard([entry, entry.open], () => this.#renderEntry(entry)))}
      </ul>
      ${found.length > this.limit ? html`<button @click=${() => (this.limit += ROWS)}>${labels.showMoreRows}</button>` : nothing}
      ${log.hasOlder ? html`<button @click=${loadOlder}>${labels.loadEarlierEvents}</button>` : nothing}`;
  }

  #renderEntry(entry: Entry): TemplateResult {
    const toggle = (): void => {
      entry.open = !entry.open;
      this.requestUpdate();
    };
    return html`<li dir="ltr">
      <button class="quiet event" aria-expanded=${!!entry.open} @click=${toggle}>
        <span class="chevron">${icon(CHEVRON)}</span><b>${entry.type ?? '?'}</b> <span class="clipped">${entry.preview}</span>
      </button>
      ${entry.open ? html`<wf-json .text=${entry.json} .key=${`event ${entry.preview}`}></wf-json>` : nothing}
    </li>`;
  }
}

export const render = (server: Server): TemplateResult => html`<wf-console-log .server=${server}></wf-console-log>`;
