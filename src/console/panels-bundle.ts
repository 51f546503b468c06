// The console's one lazy bundle: every built-in panel, and the find bar.
import { html, type TemplateResult } from 'lit';
import './find/find-bar.js';
import './panels/capabilities.js';
import type { BuiltInPanelId } from './panels/catalog.js';
import './panels/knowledge.js';
import './panels/log.js';
import './panels/processes.js';
import './panels/rollback.js';
import './panels/settings.js';
import './panels/shortcuts.js';
import './panels/workflows.js';
import type { Server } from './server/server.js';

const PANELS: Record<BuiltInPanelId, (server: Server) => TemplateResult> = {
  capabilities: (server) => html`<wf-console-capabilities .server=${server}></wf-console-capabilities>`,
  workflows: (server) => html`<wf-console-workflows .server=${server}></wf-console-workflows>`,
  knowledge: (server) => html`<wf-console-knowledge .server=${server}></wf-console-knowledge>`,
  processes: (server) => html`<wf-console-processes .server=${server}></wf-console-processes>`,
  rollback: (server) => html`<wf-console-rollback .server=${server}></wf-console-rollback>`,
  log: (server) => html`<wf-console-log .server=${server}></wf-console-log>`,
  settings: (server) => html`<wf-console-settings .server=${server}></wf-console-settings>`,
  shortcuts: (server) => html`<wf-console-shortcuts .server=${server}></wf-console-shortcuts>`,
};

export function renderBuiltInPanel(id: BuiltInPanelId, server: Server): TemplateResult {
  return PANELS[id](server);
}

export function renderFindBar(onClose: () => void): TemplateResult {
  return html`<wf-console-find .onClose=${onClose}></wf-console-find>`;
}
