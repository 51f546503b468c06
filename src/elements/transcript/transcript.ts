import { html, nothing, type TemplateResult } from 'lit';
import type { Message } from '../../core/model.js';
import { allMessages, textOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { base } from '../../theme/base.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { transcriptView } from '../base/reply-views.js';
import { styles } from './styles.js';
import type { TranscriptView } from './view.js';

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
 * @csspart notice - A notice.
 * @csspart error - An error and its action.
 * @csspart markdown - A `<wf-markdown>`.
 * @csspart reasoning - A `<wf-reasoning>`.
 * @csspart tool-card - A `<wf-tool-card>`.
 * @csspart approval-card - A `<wf-approval-card>`.
 */
@define('wf-transcript')
export class WfTranscript extends WfConsumer {
  static override styles = [base, styles];

  #view?: TranscriptView;

  /** Scrolls to a message, whether or not it is drawn, and resolves to its row. */
  async reveal(messageId: string): Promise<HTMLElement | undefined> {
    await this.updateComplete;
    return this.#view?.viewport.reveal(messageId);
  }

  protected override watch({ messages, live, activity, hasOlder, capabilities, connection }: ChatState): unknown[] {
    return [messages, live, activity, hasOlder, capabilities, connection];
  }

  protected override render(): TemplateResult {
    const state = this.chat?.getSnapshot();
    const hasMessages = state && (state.live || state.messages.some(({ role }) => role !== 'system'));
    const view = hasMessages && this.use(transcriptView);
    // The view measures the log, which the first render has yet to make.
    if (view && !this.hasUpdated) this.updateComplete.then(() => this.requestUpdate());
    else if (view) this.#view ??= new view.TranscriptView(this);
    const rows =
      hasMessages && (this.#view?.render(state) ?? (transcriptView.isStalled ? renderPlainly(state) : nothing));
    if (!hasMessages) this.#view?.forget();
    const labels = this.strings(chatLabels);
    return html`<div class="log" part="log" role="log" aria-live="off" aria-label=${labels.transcript} tabindex="0">
        <div class="rows">${rows || this.#renderEmpty(labels.greeting)}</div>
      </div>
      ${hasMessages ? this.#view?.renderJump() : nothing}`;
  }

  #renderEmpty(greeting: string): TemplateResult {
    const suggest = (text: string): void => {
      // The button is about to go, and would take the focus with it.
      this.renderRoot.querySelector<HTMLElement>('.log')!.focus({ preventScroll: true });
      this.chat?.send(text);
    };
    return html`<div class="empty" part="empty">
      <slot name="empty">
        <p class="greeting">${greeting}</p>
        <div class="suggestions">
          ${this.settings.suggestions?.map(
            (text) => html`<button part="suggestion" dir="auto" @click=${() => suggest(text)}>${text}</button>`,
          )}
        </div>
      </slot>
    </div>`;
  }
}

/** For when the view cannot load. */
function renderPlainly(state: ChatState): TemplateResult {
  const words = ({ parts }: Message): string =>
    textOf(parts) + parts.map((part) => (part.type === 'error' ? `\n${part.message ?? part.code}` : '')).join('');
  const shown = allMessages(state).filter(({ role }) => role !== 'system');
  return html`${shown.map((message) => html`<p class="plain">${words(message)}</p>`)}<wf-approval-card></wf-approval-card>`;
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-transcript': WfTranscript;
  }
}
