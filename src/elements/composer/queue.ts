import { css, html, nothing, type TemplateResult } from 'lit';
import type { QueuedMessage } from '../../core/model.js';
import type { ChatState } from '../../core/state.js';
import { queueLabels } from '../../i18n/en/queue.js';
import { base } from '../../theme/base.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';

const PREVIEW_CHARACTERS = 200;

const styles = css`
  .queue {
    max-block-size: 112px;
    margin: 0 8px 6px;
    padding: 2px;
    overflow: auto;
    border-radius: var(--_radius);
    background: var(--_surface);
  }
  .queue li {
    display: flex;
    align-items: center;
    padding-inline-start: 10px;
    white-space: nowrap;
  }
  .queue button {
    padding-inline: 8px;
    outline-offset: -2px;
  }
  .line {
    flex: 1;
    margin-inline: 8px;
    overflow: hidden;
    text-overflow: ellipsis;
  }
`;

/**
 * The messages that wait for the run, the connection or the visitor.
 * @internal
 */
@define('wf-queue')
export class WfQueue extends WfConsumer {
  static override styles = [base, styles];

  protected override watch({ queue }: ChatState): unknown[] {
    return [queue];
  }

  protected override render(): unknown {
    const items = this.chat?.getSnapshot().queue.map((item) => this.#renderItem(item));
    return items?.length
      ? html`<ul class="queue" aria-label=${this.strings(queueLabels).queued}>${items}</ul>`
      : nothing;
  }

  #renderItem({ id, text, attachments, held }: QueuedMessage): TemplateResult {
    const labels = this.strings(queueLabels);
    const button = (label: string, action: 'release' | 'takeBack'): TemplateResult =>
      html`<button class="quiet" @click=${() => this.#act(action, id)}>${label}</button>`;
    return html`<li>
      <span class="muted">${held ? labels.held : labels.queued}</span>
      <span class="line" dir="auto">${text.slice(0, PREVIEW_CHARACTERS) || attachments[0]?.name}</span>
      ${held ? button(labels.sendNow, 'release') : nothing} ${button(labels.takeBack, 'takeBack')}
    </li>`;
  }

  #act(action: 'release' | 'takeBack', id: string): void {
    this.chat![action](id);
    // The button is about to go, so the composer takes the focus.
    ((this.getRootNode() as ShadowRoot).host as HTMLElement).focus();
  }
}
