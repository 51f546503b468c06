import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { define } from '../../elements/base/element.js';
import { asNumber, asText, type Fields } from '../../transports/fields.js';
import { Resource } from '../server/resource.js';
import { parseList } from '../server/parse.js';
import { renderPlaceholder, renderSearchBox } from './controls.js';
import { Panel } from './panel.js';

const DEBOUNCE_MS = 250;

/** @internal */
@define('wf-console-knowledge')
export class KnowledgePanel extends Panel {
  /** Each query gets a new resource, so that a late answer to an earlier one is never shown. */
  @state() private results?: Resource<Fields[]>;
  readonly #stats = new Resource<Fields>(async () => Object(await this.server.rest.get('/kb/stats')));
  #debounceTimer?: ReturnType<typeof setTimeout>;

  protected readonly resources = [this.#stats];

  protected renderContent(): TemplateResult {
    const { labels, results } = this;
    const count = results?.value?.length;
    const announcement = count === undefined ? '' : labels.matchCount(this.i18n.formatNumber(count));
    return html`${renderSearchBox(labels.searchKnowledge, (query) => this.#onInput(query))}
      ${this.renderResource(this.#stats, (stats) => this.#renderStats(stats))}
      <p class="unseen" role="status">${announcement}</p>
      ${results ? this.renderResource(results, (found) => this.#renderResults(found)) : nothing}`;
  }

  #renderStats({ totalEntries }: Fields): unknown {
    if (typeof totalEntries !== 'number') return nothing;
    return html`<p class="muted">${this.labels.knowledgeEntries(this.i18n.formatNumber(totalEntries))}</p>`;
  }

  #renderResults(results: readonly Fields[]): TemplateResult {
    if (!results.length) return renderPlaceholder(this.labels.noMatches);
    return html`<ul class="card">${results.map((result) => this.#renderResult(result))}</ul>`;
  }

  #renderResult({ entry, score }: Fields): TemplateResult {
    const { id, title, tags, content, source }: Fields = Object(entry);
    const tagList: unknown[] = Array.isArray(tags) ? tags : [];
    const details = [source, ...tagList].map(asText).filter((detail) => detail !== undefined);
    return html`<li class="stack">
      <div class="line">
        <h3 class="grow"><bdi>${asText(title)}</bdi></h3>
        <span class="badge muted">${this.#describeScore(asNumber(score))}</span>
      </div>
      <p class="muted plain">${details.join(' · ')}</p>
      <wf-long-text dir="auto" .text=${asText(content) ?? ''} .key=${`entry ${asText(id)}`}></wf-long-text>
    </li>`;
  }

  #describeScore(score: number | undefined): string {
    if (score === undefined) return '';
    return this.labels.knowledgeScore(this.i18n.formatNumber(score, { maximumFractionDigits: 2 }));
  }

  #onInput(query: string): void {
    clearTimeout(this.#debounceTimer);
    this.#debounceTimer = setTimeout(() => {
      this.results = query ? new Resource(() => this.#search(query)) : undefined;
    }, DEBOUNCE_MS);
  }

  async #search(query: string): Promise<Fields[]> {
    const { results }: Fields = Object(await this.server.rest.get('/kb/query', { q: query }));
    return parseList(results);
  }
}
