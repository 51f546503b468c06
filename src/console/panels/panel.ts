import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../../elements/base/consumer.js';
import { formatNumber } from '../../i18n/format.js';
import { base } from '../../theme/base.js';
import { fields } from '../../theme/fields.js';
import { panelLabels } from '../i18n/en-panels.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words, type ConsoleLabels } from '../i18n/words.js';
import type { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { pieceStyles, renderFailure } from '../shell/pieces.js';
import { ask, type Question } from './question.js';
import { panelStyles } from './styles.js';

const ENGLISH = { ...shellLabels, ...panelLabels };

/** What a change came to. A warning is for one that only partly worked, or did nothing. */
export interface Outcome {
  readonly done?: string;
  readonly warning?: string;
  readonly error?: unknown;
}

/** What the panels share: loading, failing, asking first, and saying what came of a change. */
export abstract class Panel extends WfConsumer {
  static override styles: CSSResultGroup = [base, fields, pieceStyles, panelStyles];

  @property({ attribute: false }) server!: Server;
  @state() protected busy = false;
  @state() private outcome?: Outcome;

  protected labels: ConsoleLabels = ENGLISH;
  #moment?: string;

  /** Fetched anew when the panel opens, after each change, and whenever a run or a session ends. */
  protected abstract get resources(): readonly Resource<unknown>[];

  protected abstract content(): unknown;

  protected override watch({ live, session, connection, capabilities }: ChatState): unknown[] {
    return [!live, session.id, connection, capabilities];
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.labels = words(this, ENGLISH);
    const { live, session, connection } = this.chat!.getSnapshot();
    const moment = `${!live} ${session.id} ${connection}`;
    if (moment !== this.#moment || changed.has('server')) void this.refresh();
    this.#moment = moment;
  }

  protected override render(): TemplateResult {
    const { done, warning, error } = this.outcome ?? {};
    return html`<div class="outcome" role="status">
        ${done ? html`<p class="callout good plain">${done}</p>` : nothing}
        ${warning ? html`<p class="callout wary plain">${warning}</p>` : nothing}
        ${error ? html`<div class="callout bad">${renderFailure(this, error)}</div>` : nothing}
      </div>
      <div class="body" role="group" aria-label=${this.labels.panelContent} aria-busy=${this.busy} tabindex="0">
        ${this.content()}
      </div>
      ${this.footer?.()}`;
  }

  /** Stays in view below the content. */
  protected footer?(): unknown;

  protected refresh(): Promise<unknown> {
    return Promise.all(this.resources.map((resource) => resource.refresh()));
  }

  /** Draws a resource, or else that it is on its way, or why it is not. */
  protected show<T>(resource: Resource<T>, draw: (value: T) => unknown): unknown {
    const value = resource.read(this);
    if (value !== undefined) return draw(value);
    if (!resource.error) return this.blank(this.labels.panelLoading);
    return html`<div class="callout">
      ${renderFailure(this, resource.error)}<button @click=${() => resource.refresh()}>${this.labels.tryAgain}</button>
    </div>`;
  }

  /** Makes one change at a time, once the visitor has said yes to `question`, and shows its outcome. */
  protected async act(change: () => Promise<Outcome>, question?: Question): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.busy = !question || (await ask(this.renderRoot, question, this.labels.notNow));
    if (!this.busy) return;
    this.outcome = undefined;
    const outcome = await change().catch((error: unknown) => ({ error }));
    await this.refresh();
    this.outcome = outcome;
    this.busy = false;
    await this.updateComplete;
    // The button that was pressed may have gone, and taken the focus with it.
    const isLost = document.activeElement === document.body || this.shadowRoot!.activeElement?.matches(':disabled');
    if (isLost) this.focusBody();
  }

  protected focusBody(): void {
    this.renderRoot.querySelector<HTMLElement>('.body')!.focus({ preventScroll: true });
  }

  protected number(value: number): string {
    return formatNumber(value, this.settings.locale);
  }

  protected blank(text: string): TemplateResult {
    return html`<p class="blank muted">${text}</p>`;
  }

  protected searchBox(label: string, search: (query: string) => void): TemplateResult {
    const onInput = ({ target }: Event): void => search((target as HTMLInputElement).value.trim());
    return html`<input class="field" type="search" autocomplete="off" aria-label=${label} placeholder=${label} @input=${onInput} />`;
  }

  /** A step's or a process's status. One that is not ours shows in the server's word. */
  protected badge(status: string | undefined): unknown {
    const { labels } = this;
    const known = new Map([
      ['pending', ['', labels.statusPending]],
      ['running', ['live', labels.statusRunning]],
      ['in_progress', ['live', labels.statusRunning]],
      ['completed', ['good', labels.statusCompleted]],
      ['stopped', ['', labels.statusStopped]],
      ['failed', ['bad', labels.statusFailed]],
      ['crashed', ['bad', labels.statusCrashed]],
    ]);
    const [tone, label = status] = known.get(status!) ?? [];
    return status ? html`<span class="badge muted ${tone}"><span class="dot"></span>${label}</span>` : nothing;
  }
}
