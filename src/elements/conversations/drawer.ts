import { consume } from '@lit/context';
import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { conversationLabels } from '../../i18n/en/conversations.js';
import type { SavedChats } from '../../storage/saved-chats.js';
import { base } from '../../theme/base.js';
import { CLOSE, icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { savedContext } from '../provider/saved-context.js';
import { drawerStyles } from './drawer-styles.js';
import './panel.js';

const CLOCK = 'M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2';

/** Those whose failure a `<wf-conversations>` of the page's own is there to tell of. */
const attended = new WeakSet<SavedChats>();

/**
 * A button that opens its provider's saved conversations, and the notice that saving has failed. Both lie over the
 * nearest positioned ancestor. It shows nothing without a `storage-key`.
 *
 * @csspart conversations-button - The button.
 * @csspart conversations - The drawer.
 * @csspart not-saving - The notice.
 */
@define('wf-conversations')
export class WfConversations extends WfConsumer {
  static override styles = [base, drawerStyles];

  /** @internal */
  @consume({ context: savedContext, subscribe: true }) saved?: SavedChats;

  @state() private isOpen = false;
  /** The notice shows for one spell of failure: once it is dismissed or over, it does not come back. */
  @state() private notice: 'unsaid' | 'showing' | 'said' = 'unsaid';

  #followed?: SavedChats;

  readonly #onChange = (): void => {
    const isFailing = this.saved?.isFailing;
    if (isFailing && this.notice === 'unsaid') this.notice = 'showing';
    if (!isFailing && this.notice === 'showing') this.notice = 'said';
  };

  get #isSpare(): boolean {
    return this.classList.contains('wf-spare');
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.saved?.removeEventListener('change', this.#onChange);
    if (this.saved && !this.#isSpare) attended.delete(this.saved);
  }

  protected override willUpdate(): void {
    const { saved } = this;
    if (saved !== this.#followed) {
      this.#followed?.removeEventListener('change', this.#onChange);
      this.#followed = saved;
      this.isOpen = false;
      this.notice = saved?.isFailing ? 'showing' : 'unsaid';
    }
    if (this.isConnected) saved?.addEventListener('change', this.#onChange);
    if (saved && this.isConnected && !this.#isSpare) attended.add(saved);
  }

  protected override render(): unknown {
    if (!this.saved) return nothing;
    const isTold = this.notice === 'showing' && !(this.#isSpare && attended.has(this.saved));
    const status = html`<div role="status">${isTold ? this.#renderNotice() : nothing}</div>`;
    if (this.#isSpare) return status;
    const labels = this.strings(conversationLabels);
    return html`<button
        class="icon"
        part="conversations-button"
        aria-label=${labels.conversations}
        title=${labels.conversations}
        aria-haspopup="dialog"
        aria-expanded=${this.isOpen}
        @click=${this.#toggle}
      >
        ${icon(CLOCK)}
      </button>
      ${status}${this.isOpen ? this.#renderPanel(this.saved) : nothing}`;
  }

  #renderPanel(saved: SavedChats): TemplateResult {
    return html`<wf-conversation-panel
      exportparts="conversations, conversation, conversation-search"
      .saved=${saved}
      .close=${(refocus: boolean) => this.#close(refocus)}
    ></wf-conversation-panel>`;
  }

  #toggle(): void {
    this.isOpen = !this.isOpen;
  }

  #renderNotice(): TemplateResult {
    const labels = this.strings(conversationLabels);
    const dismiss = (): void => {
      this.notice = 'said';
      this.#close(true);
    };
    return html`<div class="notice" part="not-saving">
      <span>${labels.notSaving}</span>
      <button class="icon" aria-label=${labels.dismissNotSaving} title=${labels.dismissNotSaving} @click=${dismiss}>${icon(CLOSE)}</button>
    </div>`;
  }

  #close(refocus: boolean): void {
    this.isOpen = false;
    if (refocus) this.renderRoot.querySelector('button')?.focus({ preventScroll: true });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-conversations': WfConversations;
  }
}
