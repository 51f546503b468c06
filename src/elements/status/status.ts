import { html, nothing, type TemplateResult } from 'lit';
import type { ChatState, Session } from '../../core/state.js';
import { statusLabels } from '../../i18n/en/status.js';
import { formatNumber } from '../../i18n/format.js';
import { base } from '../../theme/base.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { statusStyles } from './styles.js';

/** One line on the connection and the session. It is empty for a transport that has neither. */
@define('wf-status')
export class WfStatus extends WfConsumer {
  static override styles = [base, statusStyles];

  protected override watch({ connection, session }: ChatState): unknown[] {
    return [connection, session];
  }

  protected override render(): unknown {
    const state = this.chat?.getSnapshot();
    if (!state?.connection) return nothing;
    const { connection, session } = state;
    const labels = this.strings(statusLabels);
    const isOpen = connection === 'open';
    return html`<div class="line muted">
      <span class="state ${connection}" role="status">${isOpen ? labels.connected : labels[connection]}</span>
      ${isOpen ? this.#figures(session).map((figure) => html`<bdi>${figure}</bdi>`) : this.#renderReconnect()}
    </div>`;
  }

  #renderReconnect(): TemplateResult {
    // The transport goes on trying by itself, so a failed attempt needs no message of its own.
    const tryNow = (): unknown => this.chat!.perform({ type: 'reconnect' }).catch(() => {});
    return html`<button class="quiet" @click=${tryNow}>${this.strings(statusLabels).reconnect}</button>`;
  }

  #figures({ mode, model, turn, maxTurns, contextUsed, contextLimit }: Session): string[] {
    const labels = this.strings(statusLabels);
    const { locale } = this.settings;
    const figures = model ? [model] : [];
    if (mode === 'precise') figures.push(labels.preciseMode);
    if (turn) {
      const current = formatNumber(turn, locale);
      const isWithinLimit = maxTurns && turn <= maxTurns;
      figures.push(isWithinLimit ? labels.turnOf(current, formatNumber(maxTurns, locale)) : labels.turn(current));
    }
    if (contextUsed && contextLimit) {
      const share = formatNumber(contextUsed / contextLimit, locale, { style: 'percent', maximumSignificantDigits: 2 });
      figures.push(labels.contextUsed(share));
    }
    return figures;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-status': WfStatus;
  }
}
