import { html, nothing, type TemplateResult } from 'lit';
import { define } from '../../elements/base/element.js';
import { formatWhen } from '../../elements/conversations/when.js';
import { asText, type Fields } from '../../transports/fields.js';
import { isRunning, parseList, parseTime, throwIfRefused } from '../server/parse.js';
import type { Resource } from '../server/resource.js';
import { renderPlaceholder, renderStatusBadge } from './controls.js';
import { Panel, type Outcome } from './panel.js';

/** @internal */
@define('wf-console-processes')
export class ProcessesPanel extends Panel {
  protected get resources(): Resource<unknown>[] {
    return [this.server.processes];
  }

  protected renderContent(): unknown {
    return this.renderResource(this.server.processes, (processes) => {
      if (!processes.length) return renderPlaceholder(this.labels.noProcesses);
      return html`<ul class="card">${processes.map((process) => this.#renderProcess(process))}</ul>`;
    });
  }

  #renderProcess(process: Fields): TemplateResult {
    const { labels } = this;
    const handle = asText(process.handle) ?? '';
    const name = asText(process.name) ?? handle;
    const command = asText(process.command) ?? name;
    const pid = asText(process.pid);
    const startedAt = parseTime(process.startTime);
    const confirmKill = (): Promise<void> =>
      this.applyChange(() => this.#kill(handle, name), {
        title: labels.killQuestion(name),
        detail: labels.killWarning(command),
        confirmLabel: labels.killProcess,
      });
    return html`<li class="line">
      <div class="grow stack">
        <div class="line"><b><bdi>${name}</bdi></b>${renderStatusBadge(labels, asText(process.status))}</div>
        <div><bdi><code>${command}</code></bdi></div>
        <p class="line muted">
          ${pid ? html`<bdi>PID ${pid}</bdi>` : nothing}
          ${startedAt ? html`<bdi>${formatWhen(new Date(startedAt), this.settings.locale)}</bdi>` : nothing}
        </p>
      </div>
      ${isRunning(process) ? html`<button @click=${confirmKill}>${labels.killProcess}</button>` : nothing}
    </li>`;
  }

  async #kill(handle: string, name: string): Promise<Outcome> {
    const { rest } = this.server;
    throwIfRefused(await rest.send('POST', `/processes/${encodeURIComponent(handle)}/kill`, {}));
    // Some servers answer 200 and do nothing.
    const processes = parseList(await rest.get('/processes'));
    const hasSurvived = processes.some((process) => asText(process.handle) === handle && isRunning(process));
    return hasSurvived ? { warning: this.labels.processSurvived(name) } : { success: this.labels.processKilled(name) };
  }
}
