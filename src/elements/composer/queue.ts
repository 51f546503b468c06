import { css, html, nothing, type TemplateResult } from 'lit';
import type { QueuedMessage } from '../../core/model.js';
import type { queueLabels } from '../../i18n/en/queue.js';

const PREVIEW_CHARACTERS = 200;

interface QueueActions {
  sendNow(id: string): void;
  takeBack(id: string): void;
}

/** The messages that wait for the run, the connection or the visitor. */
export function renderQueue(
  queue: readonly QueuedMessage[],
  labels: typeof queueLabels,
  actions: QueueActions,
): unknown {
  const renderItem = ({ id, text, attachments, held }: QueuedMessage): TemplateResult =>
    html`<li>
      <span class="muted">${held ? labels.held : labels.queued}</span>
      <span class="line" dir="auto">${text.slice(0, PREVIEW_CHARACTERS) || attachments[0]?.name}</span>
      ${held ? html`<button class="quiet" @click=${() => actions.sendNow(id)}>${labels.sendNow}</button>` : nothing}
      <button class="quiet" @click=${() => actions.takeBack(id)}>${labels.takeBack}</button>
    </li>`;
  return queue.length ? html`<ul class="queue" aria-label=${labels.queued}>${queue.map(renderItem)}</ul>` : nothing;
}

export const queueStyles = css`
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
