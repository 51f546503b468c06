import { html, nothing, type TemplateResult } from 'lit';
import { define } from '../../elements/base/element.js';
import { statusLabels } from '../../i18n/en/status.js';
import { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { listOf } from '../server/shapes.js';
import { Panel } from './panel.js';

/** More turns than this are named by their first and last. */
const MOST_NAMED = 12;

/** @internal */
@define('wf-console-rollback')
export class RollbackPanel extends Panel {
  /** Newest first. */
  readonly #turns = new Resource(async () => {
    const { turns } = Object(await this.server.rest.get('/rollback/status'));
    return listOf(turns)
      .map(Number)
      .filter(Number.isInteger)
      .sort((a, b) => b - a);
  });

  protected readonly resources = [this.#turns];

  protected content(): unknown {
    const { labels } = this;
    const { capabilities, live } = this.chat!.getSnapshot();
    const note = !capabilities.rollback ? labels.rollbackReadOnly : live && labels.rollbackBusy;
    const row = (turn: number): TemplateResult =>
      html`<li class="line">
        <b class="grow" id="turn-${turn}">${this.#name(turn)}</b>
        ${capabilities.rollback ? html`<button aria-describedby="turn-${turn}" ?disabled=${!!live} @click=${() => this.#rollBack(turn)}>${labels.rollBack}</button>` : nothing}
      </li>`;
    return this.show(this.#turns, (turns) =>
      turns.length
        ? html`<p class=${note ? 'callout' : 'muted'}>${note || labels.rollbackIntro}</p>
            <ul class="card">${turns.map(row)}</ul>`
        : this.blank(labels.noTurns),
    );
  }

  #name(turn: number): string {
    return this.strings(statusLabels).turn(this.number(turn));
  }

  async #rollBack(turn: number): Promise<void> {
    const { labels } = this;
    // Another tab's turns are undone too, so the question must name those made since the panel was drawn.
    await this.#turns.refresh();
    const turns = this.#turns.value ?? [];
    const undone = turns.slice(0, turns.indexOf(turn) + 1).map((other) => this.#name(other));
    if (!undone.length) return;
    const named =
      undone.length > MOST_NAMED
        ? `${undone.at(-1)} – ${undone[0]}`
        : new Intl.ListFormat(this.settings.locale).format(undone.reverse());
    await this.act(
      async () => {
        await this.chat!.perform({ type: 'rollback', turn });
        return { done: labels.rolledBack(this.number(turn)) };
      },
      {
        title: labels.rollbackQuestion(this.number(turn)),
        detail: labels.rollbackWarning(named),
        verb: labels.rollBack,
      },
    );
  }
}

export const render = (server: Server): TemplateResult =>
  html`<wf-console-rollback .server=${server}></wf-console-rollback>`;
