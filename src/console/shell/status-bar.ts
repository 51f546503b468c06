import { html, nothing, type TemplateResult } from 'lit';
import type { ChatState } from '../../core/state.js';
import type { Fields } from '../../transports/fields.js';
import type { I18n } from '../i18n/translate.js';
import { isRunning } from '../server/parse.js';
import { estimateTokens } from './estimate-tokens.js';
import type { LayoutState } from './layout-state.js';

export interface StatusBarProps {
  readonly state: ChatState;
  readonly layout: LayoutState;
  readonly processes?: readonly Fields[];
  /** An approval is waiting in the chat, and a panel covers it. */
  readonly isApprovalHidden: boolean;
  onReconnect(): void;
}

export function renderStatusBar(i18n: I18n, props: StatusBarProps): TemplateResult {
  const { labels, formatNumber } = i18n;
  const { state, layout, processes = [], isApprovalHidden, onReconnect } = props;
  const { connection, draft, messages } = state;
  const canReconnect = connection === 'reconnecting' || (connection === 'connecting' && messages.length > 0);
  const runningCount = processes.filter(isRunning).length;
  const processesLabel = labels.processesRunning(formatNumber(runningCount));
  const tokens = estimateTokens(draft);
  return html`<div class="status-bar muted" part="status-bar">
    <span role="status" class=${connection === 'open' ? 'tone-success' : 'tone-warning'}>
      ${renderConnection(i18n, state)}
    </span>
    ${canReconnect ? button('quiet', labels.reconnectNow, onReconnect) : nothing}
    ${runningCount ? button('quiet', processesLabel, () => layout.openPanel('processes')) : nothing}
    ${isApprovalHidden ? button('primary', labels.showApproval, () => layout.showChat()) : nothing}
    ${tokens ? html`<span class="tokens">${labels.draftTokens(formatNumber(tokens), tokens)}</span>` : nothing}
  </div>`;
}

function renderConnection({ labels }: I18n, { connection }: ChatState): unknown {
  if (!connection) return nothing;
  return html`<span class="dot"></span>${connection === 'open' ? labels.connected : labels[connection]}`;
}

function button(style: 'quiet' | 'primary', label: string, onClick: () => void): TemplateResult {
  return html`<button class=${style} @click=${onClick}>${label}</button>`;
}
