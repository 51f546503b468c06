import { html, nothing, type TemplateResult } from 'lit';
import type { ChatState, Session } from '../../core/state.js';
import { CLOSE, icon } from '../../theme/icon.js';
import { asText } from '../../transports/fields.js';
import type { WfConsole } from '../console.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words } from '../i18n/words.js';
import { panelsOf } from '../panels/catalog.js';
import { renderModelPicker } from './model-picker.js';
import { iconButton, renderProgress } from './pieces.js';

const UP = ['running', 'active', 'online', 'connected'];

export function renderSidebar(host: WfConsole, state: ChatState, sessions: TemplateResult): TemplateResult {
  const labels = words(host, shellLabels);
  const layout = host.layoutState;
  return html`<div
    class="sidebar"
    part="sidebar"
    role=${layout.isPhone ? 'dialog' : 'group'}
    aria-label=${labels.sidebar}
    tabindex="-1"
    ?hidden=${!layout.hasSidebar}
  >
    <div class="brand">
      <slot name="header" class="grow clipped"><b><bdi>${host.heading ?? labels.consoleTitle}</bdi></b></slot>
      ${layout.isPhone ? iconButton(CLOSE, labels.closeSidebar, () => layout.showSidebar(false)) : nothing}
    </div>
    ${sessions}${renderWorkflow(host, state.session)}
    <nav aria-label=${labels.panels}>
      ${panelsOf(host).map(
        ({ id, label, icon: path }) =>
          html`<button class="quiet" aria-expanded=${id === host.panel} @click=${() => layout.showPanel(id === host.panel && !layout.isPhone ? undefined : id)}>
            ${icon(path)}<span class="clipped">${label}</span>
          </button>`,
      )}
    </nav>
    <div class="server">${renderModelPicker(host, state)}${renderChannels(host)}</div>
  </div>`;
}

function renderWorkflow(host: WfConsole, session: Session): unknown {
  // Without the route, the last run's figures are all there is.
  const { workflow: name, workflowStep: phase } = session;
  const workflow = host.server.workflow.read(host) ?? { active: !!name, name, phase, steps: [] };
  if (!workflow.active) return nothing;
  return html`<div class="workflow" role="group" aria-label=${words(host, shellLabels).workflowsPanel}>
    <div class="clipped"><b><bdi>${workflow.name}</bdi></b> <bdi class="muted">${workflow.phase}</bdi></div>
    ${renderProgress(host, workflow)}
  </div>`;
}

function renderChannels(host: WfConsole): unknown {
  const channels = host.server.channels.read(host);
  if (!channels?.length) return nothing;
  return html`<span class="muted" id="channels">${words(host, shellLabels).channels}</span>
    <ul class="value channels" aria-labelledby="channels">
      ${channels.map(({ name, description, status: given }) => {
        const status = asText(given);
        const isUp = UP.includes(status!);
        return html`<li title=${asText(description) ?? nothing}>
          ${status ? html`<span class="dot ${isUp ? 'good' : 'wary'}"></span>` : nothing}<bdi>${asText(name)}</bdi>
          ${status ? html`<span class=${isUp ? 'unseen' : 'muted'}>${status}</span>` : nothing}
        </li>`;
      })}
    </ul>`;
}
