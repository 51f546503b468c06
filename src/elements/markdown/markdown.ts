import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { latestReply, textOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { markdownView } from '../base/reply-views.js';
import type { MarkdownView } from './view.js';

/**
 * Draws Markdown as it streams. Inside a provider and without `text`, it shows the latest reply.
 *
 * @csspart link - A link.
 * @csspart quote - A block quote.
 * @csspart details - A `<details>` block.
 * @csspart table - The box that a table scrolls in.
 * @csspart code-block - A code block with its header.
 * @csspart code-header - The bar with a code block's language and Copy button.
 * @csspart code-copy - A code block's Copy button.
 * @csspart code - The `<pre>` that code scrolls in.
 * @csspart fence - The box around a fence that the host draws.
 * @csspart image - An image that has been allowed.
 * @csspart image-placeholder - The button that loads an image.
 * @csspart math - A formula.
 * @csspart footnotes - The footnotes at the end.
 * @cssprop --wf-code-background - The background of code blocks.
 * @cssprop --wf-syntax-keyword - The colour of keywords.
 * @cssprop --wf-syntax-string - The colour of strings.
 * @cssprop --wf-syntax-constant - The colour of numbers, constants and variables.
 * @cssprop --wf-syntax-function - The colour of function names.
 * @cssprop --wf-syntax-type - The colour of types and classes.
 * @cssprop --wf-syntax-comment - The colour of comments.
 * @cssprop --wf-font-math - The font of formulas.
 */
@define('wf-markdown')
export class WfMarkdown extends WfConsumer {
  /** The whole text so far. */
  @property() text?: string;
  /** More text may follow, so unfinished syntax is held back. */
  @property({ type: Boolean }) streaming = false;
  /** Hosts whose images load unasked, separated by spaces or commas. Default: the provider's. */
  @property({ attribute: 'image-hosts' }) imageHosts?: string;

  #view?: MarkdownView;

  protected override watch(state: ChatState): unknown[] {
    return this.text == null ? [latestReply(state)] : [];
  }

  protected override render(): unknown {
    const reply = this.text == null ? this.chat && latestReply(this.chat.getSnapshot()) : undefined;
    const text = this.text ?? textOf(reply?.parts ?? []);
    const engine = this.use(markdownView);
    if (!engine) return markdownView.isStalled ? html`<div class="plain">${text}</div>` : undefined;
    return (this.#view ??= new engine.MarkdownView(this)).draw(text, this.streaming || reply?.status === 'streaming');
  }

  /** `updateComplete` also waits for the rest of a huge text, and for colours and formulas. */
  protected override async getUpdateComplete(): Promise<boolean> {
    do await this.#view?.pending;
    while (!(await super.getUpdateComplete()) || this.#view?.pending);
    return true;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-markdown': WfMarkdown;
  }
}
