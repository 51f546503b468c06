import type { ChatController } from '../../core/controller.js';
import type { Renderer } from '../../elements/base/context.js';
import type { I18n } from '../i18n/translate.js';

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

/** In the order of the sidebar. */
const BUILT_IN_ICONS = {
  capabilities: 'M13 3L5 14h6l-1 7 9-11h-6z',
  workflows: 'M4 4h7v6H4zM13 14h7v6h-7zM7.5 10v4a3 3 0 0 0 3 3H13',
  knowledge: 'M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13',
  processes: 'M3 12h4l3-8 4 16 3-8h4',
  rollback: 'M9 14L4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H10',
  log: 'M4 6h16M4 12h16M4 18h10',
  settings: 'M4 7h9m4 0h3M4 17h3m4 0h9M17 4v6M7 14v6',
  shortcuts: 'M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8',
};
const DEFAULT_ICON = 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z';

export type BuiltInPanelId = keyof typeof BUILT_IN_ICONS;

interface BuiltInPanel {
  readonly id: BuiltInPanelId;
  readonly label: string;
  readonly icon: string;
  readonly render?: undefined;
}

/** A panel in the sidebar. Only a host's has `render`. */
export type PanelEntry = BuiltInPanel | Required<HostPanel>;

export function listPanels({ labels }: I18n, hostPanels: readonly HostPanel[]): PanelEntry[] {
  const entries = new Map<string, PanelEntry>();
  for (const id of Object.keys(BUILT_IN_ICONS) as BuiltInPanelId[]) {
    entries.set(id, { id, label: labels[`${id}Panel`], icon: BUILT_IN_ICONS[id] });
  }
  for (const { id, label, icon = DEFAULT_ICON, render } of hostPanels) entries.set(id, { id, label, icon, render });
  return [...entries.values()];
}
