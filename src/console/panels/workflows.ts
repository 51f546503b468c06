import { html, nothing, type TemplateResult } from 'lit';
import { define } from '../../elements/base/element.js';
import { serverLacks } from '../../transports/channel/rest.js';
import { asText, type Fields } from '../../transports/fields.js';
import { renderWorkflowProgress } from '../common/workflow-progress.js';
import { parseList, throwIfRefused, type Step, type Workflow } from '../server/parse.js';
import { Resource } from '../server/resource.js';
import { renderPlaceholder, renderStatusBadge } from './controls.js';
import { Panel } from './panel.js';

/** @internal */
@define('wf-console-workflows')
export class WorkflowsPanel extends Panel {
  readonly #available = new Resource(async () => parseList(await this.server.rest.get('/workflows')));

  protected get resources(): Resource<unknown>[] {
    return [this.#available, this.server.workflow];
  }

  protected renderContent(): unknown {
    const latest = this.server.workflow.read(this);
    return this.renderResource(
      this.#available,
      (available) => html`${this.#renderStatus()}${this.#renderAvailable(available, latest)}`,
    );
  }

  #renderStatus(): unknown {
    const { workflow } = this.server;
    if (serverLacks(workflow.error)) return html`<p class="callout">${this.labels.workflowsReadOnly}</p>`;
    return this.renderResource(workflow, (latest) => this.#renderLatestRun(latest));
  }

  #renderLatestRun({ active, name, phase, steps }: Workflow): unknown {
    if (!name) return nothing;
    const { labels } = this;
    const stop = (): Promise<void> => this.#post('deactivate', {}, labels.workflowStopped(name));
    return html`<section>
      <h3>${labels.latestWorkflow}</h3>
      <ul class="card">
        <li class="stack">
          <div class="line">
            <b class="grow"><bdi>${name}</bdi></b>
            ${active ? html`<button @click=${stop}>${labels.stopWorkflow}</button>` : renderStatusBadge(labels, phase)}
          </div>
          ${active ? html`<p class="muted plain">${phase}</p>${renderWorkflowProgress(this.i18n, steps)}` : nothing}
        </li>
        ${steps.map((step) => this.#renderStep(step))}
      </ul>
    </section>`;
  }

  #renderStep({ name, status, error }: Step): TemplateResult {
    return html`<li>
      <div class="line"><span class="grow"><bdi>${name}</bdi></span>${renderStatusBadge(this.labels, status)}</div>
      <p class="muted plain">${error}</p>
    </li>`;
  }

  #renderAvailable(available: readonly Fields[], latest: Workflow | undefined): TemplateResult {
    if (!available.length) return renderPlaceholder(this.labels.noWorkflows);
    return html`<section>
      <h3>${this.labels.offeredWorkflows}</h3>
      <ul class="card">${available.map((workflow) => this.#renderWorkflow(workflow, latest))}</ul>
    </section>`;
  }

  /** A server that reports no status cannot start workflows, so without `latest` there is no button. */
  #renderWorkflow(workflow: Fields, latest: Workflow | undefined): TemplateResult {
    const { labels } = this;
    const name = asText(workflow.name) ?? '';
    const start = (): Promise<void> => this.#post('activate', { name }, labels.workflowStarted(name));
    return html`<li class="line">
      <div class="grow">
        <b><bdi>${name}</bdi></b>
        <p class="muted plain">${asText(workflow.description)}</p>
      </div>
      ${latest ? html`<button ?disabled=${latest.active} @click=${start}>${labels.startWorkflow}</button>` : nothing}
    </li>`;
  }

  #post(route: string, body: object, success: string): Promise<void> {
    return this.applyChange(async () => {
      throwIfRefused(await this.server.rest.send('POST', `/workflows/${route}`, body));
      return { success };
    });
  }
}
