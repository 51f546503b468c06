import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { define } from '../../elements/base/element.js';
import '../../elements/data/long-text.js';
import { formatNumber } from '../../i18n/format.js';
import { asNumber, asText, type Fields } from '../../transports/fields.js';
import { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { listOf } from '../server/shapes.js';
import { Panel } from './panel.js';

const TYPING_MS = 250;

/** @internal */
@define('wf-console-knowledge')
export class KnowledgePanel extends Panel {
  /** One for each query, so that no answer can show under another's. */
  @state() private results?: Resource<Fields[]>;
  readonly #stats = new Resource<Fields>(async () => Object(await this.server.rest.get('/kb/stats')));
  #timer?: ReturnType<typeof setTimeout>;

  protected readonly resources = [this.#stats];

  protected content(): TemplateResult {
    const { labels, results } = this;
    const count = results?.value?.length;
    const stats = this.show(this.#stats, ({ totalEntries: total }) =>
      typeof total === 'number' ? html`<p class="muted">${labels.knowledgeEntries(this.number(total))}</p>` : nothing,
    );
    return html`${this.searchBox(labels.searchKnowledge, (query) => this.#search(query))}${stats}
      <p class="unseen" role="status">${count === undefined ? '' : labels.matchCount(this.number(count))}</p>
      ${
        results &&
        this.show(results, (found) =>
          found.length
            ? html`<ul class="card">${found.map((result) => this.#renderResult(result))}</ul>`
            : this.blank(labels.noMatches),
        )
      }`;
  }

  #renderResult({ entry, score }: Fields): TemplateResult {
    const { id, title, tags, content, source }: Fields = Object(entry);
    const points = asNumber(score);
    const facts = [source, ...(Array.isArray(tags) ? tags : [])].flatMap((fact) => asText(fact) ?? []);
    return html`<li class="stack">
      <div class="line">
        <h3 class="grow"><bdi>${asText(title)}</bdi></h3>
        <span class="badge muted">
          ${points === undefined ? nothing : this.labels.knowledgeScore(formatNumber(points, this.settings.locale, { maximumFractionDigits: 2 }))}
        </span>
      </div>
      <p class="muted plain">${facts.join(' · ')}</p>
      <wf-long-text dir="auto" .text=${asText(content) ?? ''} .key=${`entry ${asText(id)}`}></wf-long-text>
    </li>`;
  }

  #search(q: string): void {
    clearTimeout(this.#timer);
    const fetch = async (): Promise<Fields[]> => listOf(Object(await this.server.rest.get('/kb/query', { q })).results);
    this.#timer = setTimeout(() => (this.results = q ? new Resource(fetch) : undefined), TYPING_MS);
  }
}

export const render = (server: Server): TemplateResult =>
  html`<wf-console-knowledge .server=${server}></wf-console-knowledge>`;
