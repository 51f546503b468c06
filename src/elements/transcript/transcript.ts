import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Message } from '../../core/model.js';
import { hasMessages, textOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { base } from '../../theme/base.js';
import { defaultSize } from '../../theme/default-size.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { replyBundle } from '../loading/bundles.js';
import { MESSAGE_PARTS } from './exported-parts.js';
import { renderActivity, renderBubble, rowStyles } from './row.js';
import { styles } from './styles.js';

const wasSentOnThisPage = ({ role, createdAt = 0 }: Message): boolean =>
  role === 'user' && createdAt >= performance.timeOrigin;

const wordsOrFileName = ({ parts }: Message): string =>
  textOf(parts) || (parts.find((part) => part.type === 'attachment')?.name ?? '');

/**
 * The messages of its provider's conversation. It follows the reply until the reader scrolls away, and keeps only
 * what is near the view in the DOM.
 *
 * @slot empty - Replaces the greeting and the suggestions.
 * @csspart log - The box that scrolls.
 * @csspart empty - The empty state.
 * @csspart suggestion - A suggested first message.
 * @csspart message - Any message.
 * @csspart user-message - A message of the visitor's.
 * @csspart assistant-message - A reply.
 * @csspart bubble - The visitor's words.
 * @csspart actions - The buttons under a message.
 * @csspart versions - The buttons that switch between a message's versions, and their count.
 * @csspart notice - A notice.
 * @csspart error - An error and its action.
 * @csspart markdown - A `<wf-markdown>`.
 * @csspart reasoning - A `<wf-reasoning>`.
 * @csspart tool-card - A `<wf-tool-card>`.
 * @csspart approval-card - A `<wf-approval-card>`.
 */
@define('wf-transcript')
export class WfTranscript extends WfConsumer {
  static override styles = [base, defaultSize, rowStyles, styles];

  /** Scrolls to a message, whether or not it is drawn, and resolves to its row. */
  async reveal(messageId: string): Promise<HTMLElement | undefined> {
    await this.updateComplete;
    return replyBundle.module && this.renderRoot.querySelector('wf-message-list')?.reveal(messageId);
  }

  protected override watch(state: ChatState): unknown[] {
    return [state.openCount, hasMessages(state), state.messages, state.queue];
  }

  protected override render(): TemplateResult {
    const { transcript } = this.strings(chatLabels);
    return html`<div class="log" part="log" role="log" aria-live="off" aria-label=${transcript} tabindex="0">
      ${this.#renderContent(this.chat?.getSnapshot())}
    </div>`;
  }

  #renderContent(state: ChatState | undefined): unknown {
    const hasUnseenQueue = state?.queue.length && !replyBundle.module;
    if (!state || !(hasMessages(state) || hasUnseenQueue)) return this.#renderEmpty();
    const justSent = this.use(replyBundle) ? nothing : this.#renderJustSent(state);
    return keyed(state.openCount, html`<wf-message-list exportparts=${MESSAGE_PARTS}>${justSent}</wf-message-list>`);
  }

  /** On a slow link the visitor can send before the list's code is here. Their message must not wait for it. */
  #renderJustSent({ messages, queue }: ChatState): TemplateResult {
    const texts = [...messages.filter(wasSentOnThisPage).map(wordsOrFileName), ...queue.map(({ text }) => text)];
    const isThinking = texts.length > 0 && !replyBundle.isStalled;
    const rows = texts.map((text) => html`<div class="sent" part="message user-message">${renderBubble(text)}</div>`);
    return html`${rows}${isThinking ? renderActivity(this.strings(chatLabels).thinking) : nothing}`;
  }

  #renderEmpty(): TemplateResult {
    const suggestions = this.settings.suggestions?.map(
      (text) => html`<button part="suggestion" dir="auto" @click=${() => this.#sendSuggestion(text)}>${text}</button>`,
    );
    return html`<div class="empty" part="empty">
      <slot name="empty">
        <p class="greeting">${this.strings(chatLabels).greeting}</p>
        <div class="suggestions">${suggestions}</div>
      </slot>
    </div>`;
  }

  #sendSuggestion(text: string): void {
    // The button is about to go, and would take the focus with it.
    this.renderRoot.querySelector<HTMLElement>('.log')!.focus({ preventScroll: true });
    this.chat?.send(text);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-transcript': WfTranscript;
  }
}
