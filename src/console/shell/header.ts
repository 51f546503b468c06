import { html, nothing, type TemplateResult } from 'lit';
import type { ChatState, Session } from '../../core/state.js';
import { statusLabels } from '../../i18n/en/status.js';
import { formatNumber } from '../../i18n/format.js';
import type { WfConsole } from '../console.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words } from '../i18n/words.js';
import { iconButton } from './pieces.js';
import type { Sessions } from './sessions.js';

const SIDEBAR = 'M6 5h12a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2M9.5 5v14';
const PLUS = 'M12 5v14M5 12h14';
const SEARCH = 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M20 20l-4-4';

export function renderHeader(host: WfConsole, state: ChatState, sessions: Sessions): TemplateResult {
  const labels = words(host, shellLabels);
  const layout = host.layoutState;
  const { id, provider } = state.session;
  const turn = turnOf(host, state.session);
  return html`<div class="header" part="header">
    ${iconButton(SIDEBAR, labels.sidebar, () => layout.showSidebar(!layout.hasSidebar), layout.hasSidebar)}
    <div class="grow">
      <h2 class="clipped"><bdi>${sessions.title || labels.newSession}</bdi></h2>
      <div class="facts muted">
        ${id ? html`<bdi class="clipped id" title="${labels.session} ${id}">${id}</bdi>` : nothing}
        ${turn ? html`<span>${turn}</span>` : nothing} ${provider ? html`<bdi class="clipped">${provider}</bdi>` : nothing}
      </div>
    </div>
    <div class="gauges">${renderContext(host, state.session)}${renderModes(host, state)}</div>
    ${iconButton(SEARCH, labels.findInConversation, () => layout.showFind(!layout.finding), layout.finding)}
    ${layout.hasSidebar ? nothing : iconButton(PLUS, labels.newSession, () => sessions.create())}
    <slot name="actions"></slot>
  </div>`;
}

function turnOf(host: WfConsole, { turn, maxTurns }: Session): string | undefined {
  const labels = host.strings(statusLabels);
  const number = (value: number): string => formatNumber(value, host.settings.locale);
  if (!turn) return undefined;
  // Real servers count past their own limit.
  return maxTurns && turn <= maxTurns ? labels.turnOf(number(turn), number(maxTurns)) : labels.turn(number(turn));
}

function renderContext(host: WfConsole, { contextUsed, contextLimit, cacheHitRate }: Session): unknown {
  const { locale } = host.settings;
  const percent = (share: number): string =>
    formatNumber(share, locale, { style: 'percent', maximumSignificantDigits: 2 });
  const share = contextUsed && contextLimit ? contextUsed / contextLimit : 0;
  const used = share ? host.strings(statusLabels).contextUsed(percent(share)) : '';
  const cache = cacheHitRate == null ? '' : words(host, shellLabels).cacheHits(percent(cacheHitRate / 100));
  if (!used && !cache) return nothing;
  const tokens = share ? `${formatNumber(contextUsed!, locale)} / ${formatNumber(contextLimit!, locale)}` : nothing;
  return html`<div class="context muted ${share > 0.85 ? 'wary' : ''}" title=${tokens}>
    <div><span>${used}</span><span>${cache}</span></div>
    ${share ? html`<progress aria-label=${used} value=${Math.min(share, 1)}></progress>` : nothing}
  </div>`;
}

function renderModes(host: WfConsole, { session, capabilities: { modes }, live, connection }: ChatState): unknown {
  if (!modes) return nothing;
  const labels = words(host, shellLabels);
  const names: Record<string, string> = { normal: labels.normalMode, precise: host.strings(statusLabels).preciseMode };
  const current = session.mode ?? modes[0];
  return html`<div class="modes" role="group" aria-label=${labels.mode}>
    ${modes.map(
      (mode) =>
        html`<button
          class="quiet"
          aria-pressed=${mode === current}
          ?disabled=${!!live || connection !== 'open'}
          @click=${() => mode === current || host.attempt({ type: 'mode', mode })}
        >
          ${names[mode] ?? mode}
        </button>`,
    )}
  </div>`;
}
