import { html, nothing, type TemplateResult } from 'lit';
import type { ChatState } from '../../core/state.js';
import { define } from '../../elements/base/element.js';
import { parseList } from '../server/parse.js';
import { Resource } from '../server/resource.js';
import { renderPlaceholder } from './controls.js';
import { Panel, type Outcome } from './panel.js';

/** More turns than this are shown as a range. */
const MAX_LISTED_TURNS = 12;

/** @internal */
@define('wf-console-rollback')
export class RollbackPanel extends Panel {
  /** Newest first. */
  readonly #turns = new Resource(async () => {
    const { turns } = Object(await this.server.rest.get('/rollback/status'));
    return parseList(turns)
      .map(Number)
      .filter(Number.isInteger)
      .sort((a, b) => b - a);
  });

  protected readonly resources = [this.#turns];

  protected renderContent(): unknown {
    const state = this.chat!.getSnapshot();
    return this.renderResource(this.#turns, (turns) => {
      if (!turns.length) return renderPlaceholder(this.labels.noTurns);
      return html`${this.#renderIntro(state)}
        <ul class="card">${turns.map((turn) => this.#renderTurn(turn, state))}</ul>`;
    });
  }

  #renderIntro({ capabilities, live }: ChatState): TemplateResult {
    if (!capabilities.rollback) return html`<p class="callout">${this.labels.rollbackReadOnly}</p>`;
    if (live) return html`<p class="callout">${this.labels.rollbackBusy}</p>`;
    return html`<p class="muted">${this.labels.rollbackIntro}</p>`;
  }

  #renderTurn(turn: number, { capabilities, live }: ChatState): TemplateResult {
    const button = html`<button
      aria-describedby="turn-${turn}"
      ?disabled=${live !== undefined}
      @click=${() => this.#confirmRollback(turn)}
    >${this.labels.rollBack}</button>`;
    return html`<li class="line">
      <b class="grow" id="turn-${turn}">${this.#turnName(turn)}</b>
      ${capabilities.rollback ? button : nothing}
    </li>`;
  }

  #turnName(turn: number): string {
    return this.labels.turn(this.i18n.formatNumber(turn));
  }

  #describeTurns(oldestFirst: readonly number[]): string {
    const names = oldestFirst.map((turn) => this.#turnName(turn));
    if (names.length > MAX_LISTED_TURNS) return `${names[0]} – ${names.at(-1)}`;
    return new Intl.ListFormat(this.settings.locale).format(names);
  }

  async #confirmRollback(turn: number): Promise<void> {
    // Another tab's turns are undone too, so the question must name those made since the panel was drawn.
    await this.#turns.refresh();
    const turns = this.#turns.value ?? [];
    if (!turns.includes(turn)) return;
    const undone = turns.filter((other) => other >= turn).reverse();
    await this.applyChange(() => this.#rollBack(turn), {
      title: this.labels.rollbackQuestion(this.i18n.formatNumber(turn)),
      detail: this.labels.rollbackWarning(this.#describeTurns(undone)),
      confirmLabel: this.labels.rollBack,
    });
  }

  async #rollBack(turn: number): Promise<Outcome> {
    await this.chat!.perform({ type: 'rollback', turn });
    return { success: this.labels.rolledBack(this.i18n.formatNumber(turn)) };
  }
}
