import { css, html, nothing } from 'lit';
import { queueLabels } from '../../i18n/en/queue.js';
import type { WfComposer } from './composer.js';

/** The messages that wait for the run, the connection or the visitor. */
export function renderQueue(host: WfComposer): unknown {
  const { chat } = host;
  const queue = chat?.getSnapshot().queue;
  if (!chat || !queue?.length) return nothing;
  const labels = host.strings(queueLabels);
  const button = (label: string, act: () => void): unknown =>
    html`<button class="quiet" @click=${() => (act(), host.focus())}>${label}</button>`;
  return html`<ul class="queue" aria-label=${labels.queued}>
    ${queue.map(
      ({ id, text, attachments, held }) =>
        html`<li>
          <span class="muted">${held ? labels.held : labels.queued}</span>
          <span class="line" dir="auto">${text.slice(0, 200) || attachments[0]?.name}</span>
          ${held ? button(labels.sendNow, () => chat.release(id)) : nothing}
          ${button(labels.takeBack, () => chat.takeBack(id))}
        </li>`,
    )}
  </ul>`;
}

export const styles = [
  css`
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
  `,
];
