import type { TemplateResult } from 'lit';
import type { ChatController } from '../../core/controller.js';
import type { Renderer } from '../../elements/base/context.js';
import { Lazy } from '../../platform/lazy.js';
import type { WfConsole } from '../console.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words } from '../i18n/words.js';
import type { Server } from '../server/server.js';

/** A panel of the host's own. */
export interface HostPanel {
  /** What the `panel` property holds while it is open. A built-in panel's id replaces that panel. */
  readonly id: string;
  readonly label: string;
  /** A stroked SVG path on a 24-unit grid. */
  readonly icon?: string;
  /** Called when the panel opens. Its `destroy` is called when the panel closes. */
  readonly render: Renderer<ChatController>;
}

type View = Lazy<{ render(server: Server): TemplateResult }>;

export interface PanelEntry extends Pick<HostPanel, 'id' | 'label'>, Partial<Pick<HostPanel, 'render'>> {
  readonly icon: string;
  readonly view?: View;
}

const SQUARES = 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z';

const BUILT_IN = [
  ['capabilities', 'M13 3L5 14h6l-1 7 9-11h-6z', new Lazy(() => import('./capabilities.js'))],
  ['workflows', 'M4 4h7v6H4zM13 14h7v6h-7zM7.5 10v4a3 3 0 0 0 3 3H13', new Lazy(() => import('./workflows.js'))],
  [
    'knowledge',
    'M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13',
    new Lazy(() => import('./knowledge.js')),
  ],
  ['processes', 'M3 12h4l3-8 4 16 3-8h4', new Lazy(() => import('./processes.js'))],
  ['rollback', 'M9 14L4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H10', new Lazy(() => import('./rollback.js'))],
  ['log', 'M4 6h16M4 12h16M4 18h10', new Lazy(() => import('./log.js'))],
  ['settings', 'M4 7h9m4 0h3M4 17h3m4 0h9M17 4v6M7 14v6', new Lazy(() => import('./settings.js'))],
  ['shortcuts', 'M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8', new Lazy(() => import('./shortcuts.js'))],
] as const;

export function panelsOf(host: WfConsole): PanelEntry[] {
  const labels = words(host, shellLabels);
  const entries = new Map<string, PanelEntry>();
  for (const [id, icon, view] of BUILT_IN) entries.set(id, { id, icon, view, label: labels[`${id}Panel`] });
  for (const { id, label, icon = SQUARES, render } of host.panels ?? []) entries.set(id, { id, label, icon, render });
  return [...entries.values()];
}
