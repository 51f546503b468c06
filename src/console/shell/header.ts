import { html, nothing, type TemplateResult } from 'lit';
import type { ChatState, Session } from '../../core/state.js';
import { iconButton } from '../common/icon-button.js';
import type { I18n } from '../i18n/translate.js';
import type { LayoutState } from './layout-state.js';

const SIDEBAR = 'M6 5h12a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2M9.5 5v14';
const PLUS = 'M12 5v14M5 12h14';
const SEARCH = 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M20 20l-4-4';

const PERCENT: Intl.NumberFormatOptions = { style: 'percent', maximumSignificantDigits: 2 };
/** Above this share of the context window, the bar turns to the warning colour. */
const NEARLY_FULL = 0.85;

export interface HeaderProps {
  readonly state: ChatState;
  readonly layout: LayoutState;
  readonly title: string;
  onNewSession(): void;
  onChooseMode(mode: string): void;
}

/** The bar above the chat. */
export function renderHeader(i18n: I18n, props: HeaderProps): TemplateResult {
  const { labels } = i18n;
  const { state, layout, title, onNewSession } = props;
  const { id, provider } = state.session;
  const turn = describeTurn(i18n, state.session);
  return html`<div class="header" part="header">
    ${iconButton(SIDEBAR, labels.sidebar, () => layout.toggleSidebar(), layout.isSidebarOpen)}
    <div class="grow">
      <h2 class="truncate"><bdi>${title || labels.newSession}</bdi></h2>
      <div class="facts muted">
        ${id ? html`<bdi class="truncate id" title="${labels.session} ${id}">${id}</bdi>` : nothing}
        ${turn ? html`<span>${turn}</span>` : nothing}
        ${provider ? html`<bdi class="truncate">${provider}</bdi>` : nothing}
      </div>
    </div>
    <div class="gauges">${renderContextUsage(i18n, state.session)}${renderModes(i18n, props)}</div>
    ${iconButton(SEARCH, labels.findInConversation, () => layout.toggleFind(), layout.isFindOpen)}
    ${layout.isSidebarOpen ? nothing : iconButton(PLUS, labels.newSession, onNewSession)}
    <slot name="actions"></slot>
  </div>`;
}

function describeTurn({ labels, formatNumber }: I18n, { turn, maxTurns }: Session): string | undefined {
  if (!turn) return undefined;
  // Real servers count past their own limit.
  if (maxTurns && turn <= maxTurns) return labels.turnOf(formatNumber(turn), formatNumber(maxTurns));
  return labels.turn(formatNumber(turn));
}

function renderContextUsage({ labels, formatNumber }: I18n, session: Session): unknown {
  const { contextUsed, contextLimit, cacheHitRate } = session;
  const cache = cacheHitRate == null ? '' : labels.cacheHits(formatNumber(cacheHitRate / 100, PERCENT));
  if (!contextUsed || !contextLimit) {
    return cache ? html`<div class="context muted"><div><span></span><span>${cache}</span></div></div>` : nothing;
  }
  const share = contextUsed / contextLimit;
  const used = labels.contextUsed(formatNumber(share, PERCENT));
  const tokens = `${formatNumber(contextUsed)} / ${formatNumber(contextLimit)}`;
  return html`<div class="context muted ${share > NEARLY_FULL ? 'tone-warning' : ''}" title=${tokens}>
    <div><span>${used}</span><span>${cache}</span></div>
    <progress aria-label=${used} value=${Math.min(share, 1)}></progress>
  </div>`;
}

function renderModes({ labels }: I18n, { state, onChooseMode }: HeaderProps): unknown {
  const { modes } = state.capabilities;
  if (!modes) return nothing;
  const names: Record<string, string> = { normal: labels.normalMode, precise: labels.preciseMode };
  const current = state.session.mode ?? modes[0];
  const canSwitch = !state.live && state.connection === 'open';
  const choose = (mode: string): void => {
    if (mode !== current) onChooseMode(mode);
  };
  return html`<div class="modes" role="group" aria-label=${labels.mode}>
    ${modes.map(
      (mode) =>
        html`<button class="quiet" aria-pressed=${mode === current} ?disabled=${!canSwitch} @click=${() => choose(mode)}>
          ${names[mode] ?? mode}
        </button>`,
    )}
  </div>`;
}
