import { css, html, type TemplateResult } from 'lit';
import { define } from '../../elements/base/element.js';
import type { Server } from '../server/server.js';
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

/** @internal */
@define('wf-console-shortcuts')
export class ShortcutsPanel extends Panel {
  static override styles = [Panel.styles, styles];

  protected readonly resources = [];

  protected content(): TemplateResult {
    const { labels } = this;
    const names: Record<Shortcut, string> = {
      find: labels.findInConversation,
      sessions: labels.searchSessions,
      create: labels.newSession,
      sidebar: labels.sidebar,
      settings: labels.settingsPanel,
      help: labels.shortcutsPanel,
    };
    const row = (name: string, keys: string[]): TemplateResult =>
      html`<li class="line">
        <span class="grow">${name}</span><span dir="ltr">${keys.map((key) => html`<kbd>${key}</kbd>`)}</span>
      </li>`;
    return html`<ul class="card">
      ${Object.entries(SHORTCUTS).map(([id, keys]) => row(names[id as Shortcut], [isApple() ? '⌘' : 'Ctrl', ...keys.split('+')]))}
      ${row(labels.closeTopmost, ['Esc'])}
    </ul>`;
  }
}

export const render = (server: Server): TemplateResult =>
  html`<wf-console-shortcuts .server=${server}></wf-console-shortcuts>`;
