import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { define } from '../../elements/base/element.js';
import '../../elements/data/json-tree.js';
import { fold } from '../../storage/fold.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { asText, type Fields } from '../../transports/fields.js';
import { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { listOf } from '../server/shapes.js';
import { Panel } from './panel.js';

const KINDS = ['tools', 'skills', 'agents'] as const;

/** @internal */
@define('wf-console-capabilities')
export class CapabilitiesPanel extends Panel {
  static override styles = [Panel.styles, disclosure];

  @state() private query = '';
  /** The tools whose schemas show. */
  readonly #unfolded = new Set<unknown>();

  protected readonly resources = KINDS.map(
    (kind) => new Resource(async () => listOf(await this.server.rest.get(`/${kind}`))),
  );

  protected content(): TemplateResult {
    return html`${this.searchBox(this.labels.searchCapabilities, (query) => (this.query = fold(query)))}
    ${KINDS.map(
      (kind, index) =>
        html`<section>
          <h3>${this.labels[`${kind}Heading`]}</h3>
          ${this.show(this.resources[index]!, (items) => this.#renderList(items))}
        </section>`,
    )}`;
  }

  #renderList(items: readonly Fields[]): TemplateResult {
    const found = items.filter(({ name, description }) =>
      fold(`${asText(name) ?? ''} ${asText(description) ?? ''}`).includes(this.query),
    );
    if (!found.length)
      return html`<p class="muted">${items.length ? this.labels.noMatches : this.labels.noneOffered}</p>`;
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
    const open = this.#unfolded.has(name);
    const toggle = (): void => {
      if (!this.#unfolded.delete(name)) this.#unfolded.add(name);
      this.requestUpdate();
    };
    return html`<button class="quiet fold" aria-expanded=${open} @click=${toggle}>
        <span class="chevron">${icon(CHEVRON)}</span>${this.labels.toolSchema}
      </button>
      ${open ? html`<wf-json .text=${JSON.stringify(schema)} .key=${`schema ${asText(name)}`}></wf-json>` : nothing}`;
  }
}

export const render = (server: Server): TemplateResult =>
  html`<wf-console-capabilities .server=${server}></wf-console-capabilities>`;
