import { html, nothing, type TemplateResult } from 'lit';
import { define } from '../../elements/base/element.js';
import { formatWhen } from '../../elements/conversations/when.js';
import { asText, type Fields } from '../../transports/fields.js';
import type { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { confirmed, isRunning, listOf, timeOf } from '../server/shapes.js';
import { Panel } from './panel.js';

/** @internal */
@define('wf-console-processes')
export class ProcessesPanel extends Panel {
  protected get resources(): Resource<unknown>[] {
    return [this.server.processes];
  }

  protected content(): unknown {
    return this.show(this.server.processes, (processes) =>
      processes.length
        ? html`<ul class="card">${processes.map((process) => this.#renderProcess(process))}</ul>`
        : this.blank(this.labels.noProcesses),
    );
  }

  #renderProcess(process: Fields): TemplateResult {
    const [handle = '', name = handle, command = name, pid, status] = [
      'handle',
      'name',
      'command',
      'pid',
      'status',
    ].map((key) => asText(process[key]));
    const started = timeOf(process.startTime);
    const facts = [pid && `PID ${pid}`, started && formatWhen(new Date(started), this.settings.locale)];
    return html`<li class="line">
      <div class="grow stack">
        <div class="line"><b><bdi>${name}</bdi></b>${this.badge(status)}</div>
        <div><bdi><code>${command}</code></bdi></div>
        <p class="line muted">${facts.filter(Boolean).map((fact) => html`<bdi>${fact}</bdi>`)}</p>
      </div>
      ${isRunning(process) ? html`<button @click=${() => this.#kill(handle, name, command)}>${this.labels.killProcess}</button>` : nothing}
    </li>`;
  }

  #kill(handle: string, name: string, command: string): Promise<void> {
    const { labels } = this;
    const { rest } = this.server;
    return this.act(
      async () => {
        confirmed(await rest.send('POST', `/processes/${encodeURIComponent(handle)}/kill`, {}));
        const lives = listOf(await rest.get('/processes')).some((it) => asText(it.handle) === handle && isRunning(it));
        return lives ? { warning: labels.processSurvived(name) } : { done: labels.processKilled(name) };
      },
      { title: labels.killQuestion(name), detail: labels.killWarning(command), verb: labels.killProcess },
    );
  }
}

export const render = (server: Server): TemplateResult =>
  html`<wf-console-processes .server=${server}></wf-console-processes>`;
