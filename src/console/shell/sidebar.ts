import { html, nothing, type TemplateResult } from 'lit';
import type { Session } from '../../core/state.js';
import { CLOSE, icon } from '../../theme/icon.js';
import { asText, type Fields } from '../../transports/fields.js';
import { iconButton } from '../common/icon-button.js';
import { renderWorkflowProgress } from '../common/workflow-progress.js';
import type { I18n } from '../i18n/translate.js';
import type { PanelEntry } from '../panels/catalog.js';
import type { Workflow } from '../server/parse.js';
import type { LayoutState } from './layout-state.js';

const HEALTHY_STATUSES = ['running', 'active', 'online', 'connected'];

export interface SidebarProps {
  readonly layout: LayoutState;
  readonly heading?: string;
  readonly session: Session;
  readonly workflow?: Workflow;
  readonly channels?: readonly Fields[];
  readonly panels: readonly PanelEntry[];
  readonly openPanelId?: string;
  readonly sessionList: TemplateResult;
  readonly modelPicker: TemplateResult;
}

export function renderSidebar(i18n: I18n, props: SidebarProps): TemplateResult {
  const { labels } = i18n;
  const { layout } = props;
  return html`<div
    class="sidebar"
    part="sidebar"
    role=${layout.isPhone ? 'dialog' : 'group'}
    aria-label=${labels.sidebar}
    tabindex="-1"
    ?hidden=${!layout.isSidebarOpen}
  >
    <div class="title-bar">
      <slot name="header" class="grow truncate"><b><bdi>${props.heading ?? labels.consoleTitle}</bdi></b></slot>
      ${layout.isPhone ? iconButton(CLOSE, labels.closeSidebar, () => layout.closeSidebar()) : nothing}
    </div>
    ${props.sessionList}${renderWorkflow(i18n, props.workflow ?? lastReportedWorkflow(props.session))}
    <nav aria-label=${labels.panels}>${props.panels.map((panel) => renderPanelButton(panel, props))}</nav>
    <div class="server">${props.modelPicker}${renderChannels(i18n, props.channels)}</div>
  </div>`;
}

function renderPanelButton(panel: PanelEntry, { layout, openPanelId }: SidebarProps): TemplateResult {
  return html`<button class="quiet" aria-expanded=${panel.id === openPanelId} @click=${() => layout.togglePanel(panel.id)}>
    ${icon(panel.icon)}<span class="truncate">${panel.label}</span>
  </button>`;
}

/** For a server with no workflow status route: what its socket said during the last run. */
function lastReportedWorkflow({ workflow: name, workflowStep: phase }: Session): Workflow {
  return { active: Boolean(name), name, phase, steps: [] };
}

function renderWorkflow(i18n: I18n, { active, name, phase, steps }: Workflow): unknown {
  if (!active) return nothing;
  return html`<div class="workflow" role="group" aria-label=${i18n.labels.workflowsPanel}>
    <div class="truncate"><b><bdi>${name}</bdi></b> <bdi class="muted">${phase}</bdi></div>
    ${renderWorkflowProgress(i18n, steps)}
  </div>`;
}

function renderChannels({ labels }: I18n, channels: readonly Fields[] = []): unknown {
  if (!channels.length) return nothing;
  return html`<span class="muted" id="channels">${labels.channels}</span>
    <ul class="value channels" aria-labelledby="channels">${channels.map(renderChannel)}</ul>`;
}

function renderChannel(channel: Fields): TemplateResult {
  const name = html`<bdi>${asText(channel.name)}</bdi>`;
  const description = asText(channel.description) ?? nothing;
  const status = asText(channel.status);
  if (!status) return html`<li title=${description}>${name}</li>`;
  const isHealthy = HEALTHY_STATUSES.includes(status);
  return html`<li title=${description}>
    <span class="dot ${isHealthy ? 'tone-success' : 'tone-warning'}"></span>${name}
    <span class=${isHealthy ? 'unseen' : 'muted'}>${status}</span>
  </li>`;
}
