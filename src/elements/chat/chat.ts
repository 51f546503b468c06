import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { icon } from '../../theme/icon.js';
import { define } from '../base/element.js';
import { Lazy } from '../base/lazy.js';
import { WfProvider } from '../provider/provider.js';
import { styles } from './styles.js';

const NEW_CHAT = 'M11 4H7a3 3 0 0 0-3 3v10a3 3 0 0 0 3 3h10a3 3 0 0 0 3-3v-4M9 15l1-4 8-8 3 3-8 8z';

const inspector = new Lazy(() => import('../inspector/inspector.js'));

/**
 * A whole chat. It fills its box, and takes everything that `<wf-provider>` does.
 *
 * @slot header - Replaces the heading.
 * @slot empty - Replaces the greeting and the suggestions.
 * @slot footer - Goes below the composer.
 * @csspart frame - The whole chat.
 * @csspart header - The bar at the top.
 * @csspart transcript - The `<wf-transcript>`. Its parts are the chat's too.
 * @csspart composer - The `<wf-composer>`. Its parts are the chat's too.
 */
@define('wf-chat')
export class WfChat extends WfProvider {
  static override styles = [WfProvider.styles, styles];

  /** The name at the top. */
  @property() heading?: string;
  /** Shows an inspector of the raw events, for someone writing a back end. */
  @property({ type: Boolean }) debug = false;

  protected override layout(): TemplateResult {
    const labels = this.strings(chatLabels);
    return html`<div class="frame" part="frame">
      <div class="header" part="header">
        <slot name="header"><b dir="auto">${this.heading ?? labels.title}</b></slot>
        <button class="icon" aria-label=${labels.newChat} title=${labels.newChat} @click=${this.#startOver}>
          ${icon(NEW_CHAT)}
        </button>
      </div>
      <wf-transcript
        part="transcript"
        exportparts="log, empty, suggestion, message, user-message, assistant-message, bubble, actions, notice, error, markdown, reasoning, tool-card, approval-card"
      >
        <slot name="empty" slot=${this.querySelector('[slot=empty]') ? 'empty' : 'none'} @slotchange=${() => this.requestUpdate()}></slot>
      </wf-transcript>
      <wf-status></wf-status>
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
