import { html, nothing, type TemplateResult } from 'lit';
import { isAsking, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { statusLabels } from '../../i18n/en/status.js';
import { formatNumber } from '../../i18n/format.js';
import type { WfConsole } from '../console.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words } from '../i18n/words.js';
import { isRunning } from '../server/shapes.js';
import { estimateTokens } from './estimate-tokens.js';

/** An approval waits behind the panel. */
export const hidesApproval = (host: WfConsole, { live }: ChatState): boolean =>
  !!host.panel && host.layoutState.isTight && toolsOf(live?.parts).some(isAsking);

export function renderStatusBar(host: WfConsole, state: ChatState): TemplateResult {
  const labels = words(host, shellLabels);
  const layout = host.layoutState;
  const { connection, draft } = state;
  const number = (value: number): string => formatNumber(value, host.settings.locale);
  const running = host.server.processes.read(host)?.filter(isRunning).length;
  const tokens = estimateTokens(draft);
  const button = (label: string, run: () => unknown, kind = 'quiet'): TemplateResult =>
    html`<button class=${kind} @click=${run}>${label}</button>`;
  return html`<div class="status-bar muted" part="status-bar">
    <span role="status" class=${connection === 'open' ? 'good' : 'wary'}>
      ${connection ? html`<span class="dot"></span>${host.strings(statusLabels)[connection === 'open' ? 'connected' : connection]}` : nothing}
    </span>
    ${connection === 'reconnecting' || (connection === 'connecting' && state.messages.length) ? button(labels.reconnectNow, () => host.attempt({ type: 'reconnect' })) : nothing}
    ${running ? button(labels.processesRunning(number(running)), () => layout.showPanel('processes')) : nothing}
    ${hidesApproval(host, state) ? button(labels.showApproval, () => layout.showChat(), 'primary') : nothing}
    ${tokens ? html`<span class="tokens">${labels.draftTokens(number(tokens), tokens)}</span>` : nothing}
  </div>`;
}
