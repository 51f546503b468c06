import { css, html, nothing, type TemplateResult } from 'lit';
import { chatLabels } from '../../i18n/en/chat.js';
import { loadEvents, pendingLoads } from '../../platform/lazy.js';
import { base } from '../../theme/base.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';

/**
 * Tells the visitor that some of the chat's code is overdue, until it arrives.
 * @internal
 */
@define('wf-load-notice')
export class WfLoadNotice extends WfConsumer {
  static override styles = [
    base,
    css`
      p {
        display: flex;
        align-items: center;
        justify-content: space-between;
        gap: 12px;
        margin: 0 0 8px;
        padding: 8px 12px;
        border: 1px solid var(--_border);
        border-radius: var(--_radius);
        background: var(--_surface);
        font-size: 0.9em;
        line-height: 1.4;
      }
      button {
        flex: none;
      }
    `,
  ];

  readonly #refresh = (): void => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    loadEvents.addEventListener('change', this.#refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    loadEvents.removeEventListener('change', this.#refresh);
  }

  protected override render(): unknown {
    const isStalled = [...pendingLoads].some((load) => load.isStalled);
    return isStalled ? this.#renderNotice() : nothing;
  }

  #renderNotice(): TemplateResult {
    const labels = this.strings(chatLabels);
    // With no network, a reload would leave the visitor with no page at all.
    if (!navigator.onLine) return html`<p role="alert">${labels.loadOffline}</p>`;
    return html`<p role="alert">${labels.loadFailed}<button @click=${() => location.reload()}>${labels.reload}</button></p>`;
  }
}
