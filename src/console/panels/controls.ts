// Small templates that several panels use.
import { html, nothing, type TemplateResult } from 'lit';
import type { ConsoleLabels } from '../i18n/labels.js';

/** Text in the place of a list that is empty or still loading. */
export function renderPlaceholder(text: string): TemplateResult {
  return html`<p class="placeholder muted">${text}</p>`;
}

export function renderSearchBox(label: string, onSearch: (query: string) => void): TemplateResult {
  const onInput = ({ target }: Event): void => onSearch((target as HTMLInputElement).value.trim());
  return html`<input class="field" type="search" autocomplete="off" aria-label=${label} placeholder=${label} @input=${onInput} />`;
}

export function renderBadge(label: string, tone = ''): TemplateResult {
  return html`<span class="badge muted ${tone}"><span class="dot"></span>${label}</span>`;
}

/** The status of a step or a process. An unknown one is shown as the server spelled it. */
export function renderStatusBadge(labels: ConsoleLabels, status: string | undefined): unknown {
  switch (status) {
    case 'pending':
      return renderBadge(labels.statusPending);
    case 'running':
    case 'in_progress':
      return renderBadge(labels.statusRunning, 'tone-accent');
    case 'completed':
      return renderBadge(labels.statusCompleted, 'tone-success');
    case 'stopped':
      return renderBadge(labels.statusStopped);
    case 'failed':
      return renderBadge(labels.statusFailed, 'tone-danger');
    case 'crashed':
      return renderBadge(labels.statusCrashed, 'tone-danger');
    default:
      return status ? renderBadge(status) : nothing;
  }
}
