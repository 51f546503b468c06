import { html, nothing, type TemplateResult } from 'lit';
import { define } from '../../elements/base/element.js';
import { serverLacks } from '../../transports/channel/rest.js';
import { asText, type Fields } from '../../transports/fields.js';
import { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { confirmed, listOf, type Workflow } from '../server/shapes.js';
import { renderProgress } from '../shell/pieces.js';
import { Panel } from './panel.js';

/** @internal */
@define('wf-console-workflows')
export class WorkflowsPanel extends Panel {
  readonly #offered = new Resource(async () => listOf(await this.server.rest.get('/workflows')));

  protected get resources(): Resource<unknown>[] {
    return [this.#offered, this.server.workflow];
  }

  protected content(): unknown {
    const { labels, server } = this;
    const current = server.workflow.read(this);
    return this.show(this.#offered, (offered) => {
      const status = serverLacks(server.workflow.error)
        ? html`<p class="callout">${labels.workflowsReadOnly}</p>`
        : this.show(server.workflow, (workflow) => (workflow.name ? this.#renderCurrent(workflow) : nothing));
      const list = html`<section>
        <h3>${labels.offeredWorkflows}</h3>
        <ul class="card">${offered.map((workflow) => this.#renderOffer(workflow, current))}</ul>
      </section>`;
      return html`${status}${offered.length ? list : this.blank(labels.noWorkflows)}`;
    });
  }

  #renderCurrent(workflow: Workflow): TemplateResult {
    const { active, name = '', phase, steps } = workflow;
    const stop = (): Promise<void> => this.#post('deactivate', {}, this.labels.workflowStopped(name));
    const rows = html`<ul class="card">
      <li class="stack">
        <div class="line">
          <b class="grow"><bdi>${name}</bdi></b>
          ${active ? html`<button @click=${stop}>${this.labels.stopWorkflow}</button>` : this.badge(phase)}
        </div>
        ${active ? html`<p class="muted plain">${phase}</p>${renderProgress(this, workflow)}` : nothing}
      </li>
      ${steps.map(
        (step) =>
          html`<li>
            <div class="line"><span class="grow"><bdi>${step.name}</bdi></span>${this.badge(step.status)}</div>
            <p class="muted plain">${step.error}</p>
          </li>`,
      )}
    </ul>`;
    return html`<section><h3>${this.labels.latestWorkflow}</h3>${rows}</section>`;
  }

  #renderOffer({ name: given, description }: Fields, current: Workflow | undefined): TemplateResult {
    const name = asText(given) ?? '';
    const start = (): Promise<void> => this.#post('activate', { name }, this.labels.workflowStarted(name));
    return html`<li class="line">
      <div class="grow">
        <b><bdi>${name}</bdi></b>
        <p class="muted plain">${asText(description)}</p>
      </div>
      ${current ? html`<button ?disabled=${current.active} @click=${start}>${this.labels.startWorkflow}</button>` : nothing}
    </li>`;
  }

  #post(route: string, body: object, done: string): Promise<void> {
    return this.act(async () => {
      confirmed(await this.server.rest.send('POST', `/workflows/${route}`, body));
      return { done };
    });
  }
}

export const render = (server: Server): TemplateResult =>
  html`<wf-console-workflows .server=${server}></wf-console-workflows>`;
