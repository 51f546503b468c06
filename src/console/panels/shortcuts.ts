import { css, html, type TemplateResult } from 'lit';
import { define } from '../../elements/base/element.js';
import { isApple, SHORTCUTS, type Shortcut } from '../shell/shortcuts.js';
import { Panel } from './panel.js';

const styles = css`
  kbd {
    display: inline-block;
    min-inline-size: 24px;
    margin-inline: 2px;
    padding: 1px 6px;
    border: 1px solid var(--_border);
    border-radius: 6px;
    background: var(--_surface);
    font: inherit;
    font-size: 0.9em;
    text-align: center;
  }
`;

function renderRow(action: string, keys: readonly string[]): TemplateResult {
  return html`<li class="line">
    <span class="grow">${action}</span><span dir="ltr">${keys.map((key) => html`<kbd>${key}</kbd>`)}</span>
  </li>`;
}

/** @internal */
@define('wf-console-shortcuts')
export class ShortcutsPanel extends Panel {
  static override styles = [Panel.styles, styles];

  protected readonly resources = [];

  protected renderContent(): TemplateResult {
    const { labels } = this;
    const names: Record<Shortcut, string> = {
      find: labels.findInConversation,
      sessions: labels.searchSessions,
      create: labels.newSession,
      sidebar: labels.sidebar,
      settings: labels.settingsPanel,
      help: labels.shortcutsPanel,
    };
    const modifier = isApple() ? '⌘' : 'Ctrl';
    const rows = Object.entries(SHORTCUTS).map(([id, keys]) =>
      renderRow(names[id as Shortcut], [modifier, ...keys.split('+')]),
    );
    return html`<ul class="card">${rows}${renderRow(labels.closeTopmost, ['Esc'])}</ul>`;
  }
}
