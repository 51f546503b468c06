import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../../elements/base/consumer.js';
import { base } from '../../theme/base.js';
import { fields } from '../../theme/fields.js';
import { renderFailure } from '../common/failure.js';
import { commonStyles } from '../common/styles.js';
import { panelLabels } from '../i18n/en-panels.js';
import { translate, type I18n } from '../i18n/translate.js';
import type { Resource } from '../server/resource.js';
import type { Server } from '../server/server.js';
import { askToConfirm, type Confirmation } from './confirm.js';
import { renderPlaceholder } from './controls.js';
import { panelStyles } from './styles.js';

type PanelI18n = I18n<typeof panelLabels>;

/** The result of a change. A warning is for one that only partly worked, or did nothing. */
export interface Outcome {
  readonly success?: string;
  readonly warning?: string;
  readonly error?: unknown;
}

/** The base of the built-in panels: it loads their data, confirms their changes and reports the outcome. */
export abstract class Panel extends WfConsumer {
  static override styles: CSSResultGroup = [base, fields, commonStyles, panelStyles];

  @property({ attribute: false }) server!: Server;
  @state() private isBusy = false;
  @state() private outcome?: Outcome;

  protected i18n!: PanelI18n;
  /** The data is fetched again whenever this changes. */
  #refreshKey?: string;

  /** Fetched when the panel opens, after each change, and when the run, the session or the connection changes. */
  protected abstract get resources(): readonly Resource<unknown>[];

  protected abstract renderContent(): unknown;

  /** Stays in view below the content. */
  protected renderFooter?(): unknown;

  protected get labels(): PanelI18n['labels'] {
    return this.i18n.labels;
  }

  protected override watch({ live, session, connection, capabilities }: ChatState): unknown[] {
    const isIdle = !live;
    return [isIdle, session.id, connection, capabilities];
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.i18n = translate(this, panelLabels);
    const { live, session, connection } = this.chat!.getSnapshot();
    const refreshKey = `${live ? 'running' : 'idle'} ${session.id} ${connection}`;
    if (refreshKey !== this.#refreshKey || changed.has('server')) void this.refresh();
    this.#refreshKey = refreshKey;
  }

  protected override render(): TemplateResult {
    const { success, warning, error } = this.outcome ?? {};
    return html`<div class="outcome" role="status">
        ${success ? html`<p class="callout tone-success plain">${success}</p>` : nothing}
        ${warning ? html`<p class="callout tone-warning plain">${warning}</p>` : nothing}
        ${error ? html`<div class="callout tone-danger">${renderFailure(this.i18n, error)}</div>` : nothing}
      </div>
      <div class="body" role="group" aria-label=${this.labels.panelContent} aria-busy=${this.isBusy} tabindex="0">
        ${this.renderContent()}
      </div>
      ${this.renderFooter?.()}`;
  }

  protected refresh(): Promise<unknown> {
    return Promise.all(this.resources.map((resource) => resource.refresh()));
  }

  /** Draws a resource's value, or "Loading", or its error with a button to try again. */
  protected renderResource<T>(resource: Resource<T>, renderValue: (value: T) => unknown): unknown {
    const value = resource.read(this);
    if (value !== undefined) return renderValue(value);
    if (!resource.error) return renderPlaceholder(this.labels.panelLoading);
    return html`<div class="callout">
      ${renderFailure(this.i18n, resource.error)}
      <button @click=${() => resource.refresh()}>${this.labels.tryAgain}</button>
    </div>`;
  }

  /** Makes one change at a time, after the visitor has agreed to any `confirmation`, and shows its outcome. */
  protected async applyChange(change: () => Promise<Outcome>, confirmation?: Confirmation): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    if (confirmation && !(await askToConfirm(this.renderRoot, confirmation, this.labels.notNow))) {
      this.isBusy = false;
      return;
    }
    this.outcome = undefined;
    const outcome = await change().catch((error: unknown) => ({ error }));
    await this.refresh();
    this.outcome = outcome;
    this.isBusy = false;
    await this.updateComplete;
    // The button that was pressed may have been removed or disabled.
    const isFocusLost =
      document.activeElement === document.body || this.shadowRoot!.activeElement?.matches(':disabled');
    if (isFocusLost) this.focusBody();
  }

  protected focusBody(): void {
    this.renderRoot.querySelector<HTMLElement>('.body')!.focus({ preventScroll: true });
  }
}
