import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { defaultSize } from '../../theme/default-size.js';
import { icon } from '../../theme/icon.js';
import { define } from '../base/element.js';
import { Lazy } from '../../platform/lazy.js';
import { Launcher, styles as launcherStyles } from '../launcher/launcher.js';
import { WfProvider } from '../provider/provider.js';
import { TRANSCRIPT_PARTS } from '../transcript/exported-parts.js';
import { styles } from './styles.js';

const NEW_CHAT = 'M11 4H7a3 3 0 0 0-3 3v10a3 3 0 0 0 3 3h10a3 3 0 0 0 3-3v-4M9 15l1-4 8-8 3 3-8 8z';

const inspector = new Lazy(() => import('../inspector/inspector.js'));

/**
 * A whole chat. It fills its box, or floats as a launcher, and takes everything that `<wf-provider>` does.
 *
 * @slot header - Replaces the heading.
 * @slot empty - Replaces the greeting and the suggestions.
 * @slot footer - Goes below the composer.
 * @fires {CustomEvent<{ open: boolean }>} wf-toggle - The launcher's panel opened or closed.
 * @csspart frame - The whole chat.
 * @csspart header - The bar at the top.
 * @csspart transcript - The `<wf-transcript>`. Its parts are the chat's too.
 * @csspart composer - The `<wf-composer>`. Its parts are the chat's too.
 * @csspart launcher - The floating button.
 * @csspart unread - The mark on the floating button.
 * @csspart panel - The floating panel.
 * @cssprop [--wf-launcher-size=56px] - The floating button's width and height.
 * @cssprop [--wf-launcher-align=end] - Its corner: `end`, `start`, `left` or `right`.
 * @cssprop [--wf-launcher-side=20px] - Its distance from the side of the screen.
 * @cssprop [--wf-launcher-bottom=20px] - Its distance from the bottom of the screen.
 * @cssprop [--wf-panel-width=400px] - The floating panel's width.
 * @cssprop [--wf-panel-height=680px] - The floating panel's height, where the screen has room.
 * @cssprop --wf-shadow - The shadow under the floating button and panel.
 */
@define('wf-chat')
export class WfChat extends WfProvider {
  static override styles = [WfProvider.styles, defaultSize, styles, launcherStyles];

  /** The name at the top. */
  @property() heading?: string;
  /** Shows an inspector of the raw events, for someone writing a back end. */
  @property({ type: Boolean }) debug = false;
  /** Floats as a button and a panel, instead of filling its box. */
  @property({ type: Boolean, reflect: true }) launcher = false;
  /** Whether the launcher's panel is open. */
  @property({ type: Boolean, reflect: true }) open = false;

  #launcher?: Launcher;

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (this.launcher) this.#launcher ??= new Launcher(this);
  }

  protected override layout(): unknown {
    if (!this.launcher) return this.#renderChat(nothing);
    return this.#launcher!.render((control) => this.#renderChat(control));
  }

  #renderChat(control: unknown): TemplateResult {
    const labels = this.strings(chatLabels);
    return html`<div class="frame" part="frame">
      <div class="header" part="header">
        <slot name="header"><b dir="auto">${this.heading ?? labels.title}</b></slot>
        ${this.storageKey ? html`<wf-conversations exportparts="conversations-button, conversations, conversation, conversation-search, not-saving"></wf-conversations>` : nothing}
        <button class="icon" aria-label=${labels.newChat} title=${labels.newChat} @click=${this.#startOver}>
          ${icon(NEW_CHAT)}
        </button>
        ${control}
      </div>
      <wf-transcript part="transcript" exportparts=${TRANSCRIPT_PARTS}>
        <slot name="empty" slot=${this.querySelector('[slot=empty]') ? 'empty' : 'none'} @slotchange=${() => this.requestUpdate()}></slot>
      </wf-transcript>
      <wf-status></wf-status>
      <wf-load-notice></wf-load-notice>
      <wf-composer part="composer" exportparts="box, input, send, stop"></wf-composer>
      <slot name="footer"></slot>
      ${this.debug && this.use(inspector) ? html`<wf-inspector></wf-inspector>` : nothing}
    </div>`;
  }

  #startOver(): void {
    this.clear();
    this.renderRoot.querySelector('wf-composer')!.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-chat': WfChat;
  }
}
