import { css, html, nothing, type TemplateResult } from 'lit';
import { newId } from '../../core/state.js';
import { formatDuration } from '../../i18n/duration.js';
import { reasoningLabels } from '../../i18n/en/reasoning.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { remembered } from '../base/memory.js';
import { messageStyles } from '../transcript/message-styles.js';
import type { WfReasoning } from './reasoning.js';

type Reasoning = Partial<Pick<WfReasoning, 'text' | 'streaming' | 'duration' | 'key'>>;

/** What an element knows only by having watched: a `<think>` block comes with no id and no times. */
const watched = new WeakMap<WfReasoning, { key: string; startedAt?: number; endedAt?: number }>();

export function render(host: WfReasoning, { text, streaming, duration, key }: Reasoning): TemplateResult {
  const seen = watched.get(host) ?? { key: newId() };
  watched.set(host, seen);
  seen[streaming ? 'startedAt' : 'endedAt'] ??= Date.now();
  const took = duration || seen.endedAt! - seen.startedAt!;

  const labels = host.strings(reasoningLabels);
  const finished = took > 0 ? labels.reasonedFor(formatDuration(took, host.settings.locale)) : labels.reasoning;
  const open = remembered<boolean>(host, `${key ?? seen.key} open`);
  return html`<button class="quiet" aria-expanded=${!!open.value} @click=${() => (open.value = !open.value)}>
      <span class=${streaming ? 'activity' : ''}>${streaming ? labels.reasoningNow : finished}</span>
      <span class="chevron">${icon(CHEVRON)}</span>
    </button>
    ${open.value ? html`<div class="body"><wf-markdown .text=${text ?? ''} .streaming=${!!streaming}></wf-markdown></div>` : nothing}`;
}

export const styles = [
  disclosure,
  messageStyles,
  css`
    button {
      display: flex;
      gap: 2px;
      min-block-size: 28px;
      margin-inline-start: -7px;
      padding: 2px 6px;
      font-weight: 400;
    }
    .activity {
      font-size: inherit;
    }
    .body {
      margin-block-start: 4px;
      padding-inline-start: 14px;
      border-inline-start: 2px solid var(--_border);
    }
    wf-markdown {
      color: var(--_muted);
      font-size: 0.933em;
    }
  `,
];
