import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { define } from '../../elements/base/element.js';
import { normalizeForSearch } from '../../storage/normalize-for-search.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { asText, type Fields } from '../../transports/fields.js';
import { Resource } from '../server/resource.js';
import { parseList } from '../server/parse.js';
import { renderSearchBox } from './controls.js';
import { Panel } from './panel.js';

const KINDS = ['tools', 'skills', 'agents'] as const;

/** @internal */
@define('wf-console-capabilities')
export class CapabilitiesPanel extends Panel {
  static override styles = [Panel.styles, disclosure];

  @state() private query = '';
  /** The names of the tools whose schemas show. */
  readonly #expanded = new Set<unknown>();

  protected readonly resources = KINDS.map(
    (kind) => new Resource(async () => parseList(await this.server.rest.get(`/${kind}`))),
  );

  protected renderContent(): TemplateResult {
    const onSearch = (query: string): void => {
      this.query = normalizeForSearch(query);
    };
    return html`${renderSearchBox(this.labels.searchCapabilities, onSearch)}
    ${KINDS.map(
      (kind, index) =>
        html`<section>
          <h3>${this.labels[`${kind}Heading`]}</h3>
          ${this.renderResource(this.resources[index]!, (items) => this.#renderList(items))}
        </section>`,
    )}`;
  }

  #renderList(items: readonly Fields[]): TemplateResult {
    const found = items.filter(({ name, description }) =>
      normalizeForSearch(`${asText(name) ?? ''} ${asText(description) ?? ''}`).includes(this.query),
    );
    if (!items.length) return html`<p class="muted">${this.labels.noneOffered}</p>`;
    if (!found.length) return html`<p class="muted">${this.labels.noMatches}</p>`;
    return html`<ul class="card">
      ${found.map(
        (item) =>
          html`<li class="stack">
            <b><bdi><code>${asText(item.name)}</code></bdi></b>
            <p class="muted plain">${asText(item.description)}</p>
            ${item.schema ? this.#renderSchema(item) : nothing}
          </li>`,
      )}
    </ul>`;
  }

  #renderSchema({ name, schema }: Fields): TemplateResult {
    const isOpen = this.#expanded.has(name);
    const toggle = (): void => {
      if (this.#expanded.has(name)) this.#expanded.delete(name);
      else this.#expanded.add(name);
      this.requestUpdate();
    };
    return html`<button class="quiet schema-toggle" aria-expanded=${isOpen} @click=${toggle}>
        <span class="chevron">${icon(CHEVRON)}</span>${this.labels.toolSchema}
      </button>
      ${isOpen ? html`<wf-json .text=${JSON.stringify(schema)} .key=${`schema ${asText(name)}`}></wf-json>` : nothing}`;
  }
}
