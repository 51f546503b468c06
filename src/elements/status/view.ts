import { css, html, type TemplateResult } from 'lit';
import type { ChatState } from '../../core/state.js';
import { statusLabels } from '../../i18n/en/status.js';
import { formatNumber } from '../../i18n/format.js';
import type { WfStatus } from './status.js';

export function render(host: WfStatus, { connection, session }: ChatState): TemplateResult {
  const labels = host.strings(statusLabels);
  const { locale } = host.settings;
  const { mode, model, turn, maxTurns, contextUsed, contextLimit } = session;
  const number = (value: number): string => formatNumber(value, locale);
  const share = (value: number): string =>
    formatNumber(value, locale, { style: 'percent', maximumSignificantDigits: 2 });
  const figures = [
    model,
    mode === 'precise' && labels.preciseMode,
    turn && (maxTurns && turn <= maxTurns ? labels.turnOf(number(turn), number(maxTurns)) : labels.turn(number(turn))),
    contextUsed && contextLimit && labels.contextUsed(share(contextUsed / contextLimit)),
  ];
  // The transport goes on trying by itself, so a failed attempt needs no message of its own.
  const tryNow = (): unknown => host.chat!.perform({ type: 'reconnect' }).catch(() => {});
  const reconnect = html`<button class="quiet" @click=${tryNow}>${labels.reconnect}</button>`;
  return html`<div class="line muted">
    <span class="state ${connection}" role="status">${connection === 'open' ? labels.connected : labels[connection!]}</span>
    ${connection === 'open' ? figures.filter(Boolean).map((figure) => html`<bdi>${figure}</bdi>`) : reconnect}
  </div>`;
}

export const styles = [
  css`
    .line {
      display: flex;
      flex-wrap: wrap;
      gap: 0 12px;
      padding: 4px 14px;
      font-size: 0.8em;
    }
    button {
      min-block-size: 24px;
      margin-block: -3px;
      padding: 0 6px;
      font-size: inherit;
    }
    .state {
      display: flex;
      align-items: center;
      gap: 6px;
      margin-inline-end: auto;
    }
    .state::before {
      content: '';
      border: 3.5px solid var(--_warning);
      border-radius: 50%;
    }
    .open::before {
      border-color: var(--_success);
    }
    .reconnecting {
      color: var(--_warning);
    }
  `,
];
