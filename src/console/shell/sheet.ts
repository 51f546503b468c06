import { html, nothing, type ReactiveController } from 'lit';
import { openPortal, type Portal } from '../../elements/base/portal.js';
import { CLOSE } from '../../theme/icon.js';
import type { WfConsole } from '../console.js';
import { shellLabels } from '../i18n/en-shell.js';
import { words } from '../i18n/words.js';
import { panelsOf, type PanelEntry } from '../panels/catalog.js';
import { iconButton } from './pieces.js';

/** The frame around the open panel, whether ours or the host's. */
export class Sheet implements ReactiveController {
  #drawn?: { readonly id: string; readonly controller: unknown; portal?: Portal<never> };

  constructor(private readonly host: WfConsole) {
    host.addController(this);
  }

  get entry(): PanelEntry | undefined {
    return this.host.panel ? panelsOf(this.host).find(({ id }) => id === this.host.panel) : undefined;
  }

  render(): unknown {
    const { host, entry } = this;
    if (!entry) return nothing;
    const labels = words(host, shellLabels);
    const { view } = entry;
    const late = html`<p class="note muted">${labels.notLoaded}</p>`;
    return html`<section class="sheet" part="panel" aria-labelledby="panel" tabindex="-1">
      <div class="brand">
        <h2 class="grow clipped" id="panel">${entry.label}</h2>
        ${iconButton(CLOSE, labels.closePanel, () => host.layoutState.showPanel(undefined))}
      </div>
      ${view ? (host.use(view)?.render(host.server) ?? (view.isStalled ? late : nothing)) : html`<slot class="hosted"></slot>`}
    </section>`;
  }

  /** A new function alone does not redraw, since frameworks make one on every render. */
  hostUpdated(): void {
    const { host, entry } = this;
    const { chat: controller } = host;
    if (entry?.render && entry.id === this.#drawn?.id && controller === this.#drawn.controller) return;
    this.hostDisconnected();
    if (!entry?.render || !host.isConnected) return;
    this.#drawn = { id: entry.id, controller };
    try {
      this.#drawn.portal = openPortal(host.renderRoot.querySelector('.hosted')!, entry.render, controller);
    } catch (error) {
      host.report(error);
    }
  }

  hostDisconnected(): void {
    const portal = this.#drawn?.portal;
    this.#drawn = undefined;
    portal?.destroy();
  }
}
