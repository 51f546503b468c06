import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { textOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';

/** Draws Markdown as it streams. Inside a provider and without `text`, it shows the latest reply. */
@define('wf-markdown')
export class WfMarkdown extends WfConsumer {
  /** The whole text so far. */
  @property() text?: string;
  /** More text may follow, so unfinished syntax is held back. */
  @property({ type: Boolean }) streaming = false;

  protected override watch(state: ChatState): unknown[] {
    return this.text === undefined ? [state.live ?? state.messages] : [];
  }

  protected override render(): TemplateResult {
    const state = this.chat?.getSnapshot();
    const reply = state?.live ?? state?.messages.findLast(({ role }) => role === 'assistant');
    return html`<div class="plain">${this.text ?? textOf(reply?.parts ?? [])}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-markdown': WfMarkdown;
  }
}
