import { html, nothing, type TemplateResult } from 'lit';
import type { Message, Usage } from '../../core/model.js';
import { textOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { formatNumber } from '../../i18n/format.js';
import { icon } from '../../theme/icon.js';
import { copyButton } from '../base/copy-button.js';
import type { WfElement } from '../base/element.js';
import { askAgain } from './ask-again.js';
import { startEditing } from './editor.js';
import type { ListHost } from './list-host.js';
import { renderVersions } from './versions.js';

const PENCIL = 'M4 20l1-5L16 4l4 4L9 19z';
const AGAIN = 'M20 4v5h-5M19.5 9a8 8 0 1 0 .3 5';

const button = (label: string, path: string | undefined, run: () => void): TemplateResult =>
  html`<button class=${path ? 'icon' : 'quiet'} aria-label=${label} title=${label} @click=${run}>
    ${path ? icon(path) : label}
  </button>`;

export function renderActions(host: ListHost, message: Message, state: ChatState): unknown {
  const { live, messages, capabilities } = state;
  const { id, role, parts, status, usage } = message;
  const versions = renderVersions(host, message, state);
  const hasText = parts.some(({ type }) => type === 'text');
  const isOnlyErrorOrNotice = role === 'assistant' && !hasText && (!status || status === 'failed');
  if (isOnlyErrorOrNotice || message === live) {
    return versions === nothing ? nothing : html`<div class="actions muted" part="actions">${versions}</div>`;
  }
  const labels = host.strings(transcriptLabels);
  const isLatest = !live && message === messages.at(-1);
  const mayRewrite = capabilities.rewrite && !live;
  const mayRegenerate = mayRewrite && isLatest && role === 'assistant' && status !== 'failed' && messages.length > 1;
  const copy = copyButton(host, id, () => textOf(parts));
  const hostActions = host.settings.messageActions?.filter((action) => (action.role ?? 'assistant') === role);

  // The versions lie at the message's own edge, so that they stay in place whatever else each version offers.
  return html`<div class="actions muted" part="actions" ?data-latest=${isLatest}>
    ${role === 'user' ? nothing : versions} ${hasText ? copy.button : nothing}
    ${mayRewrite && role === 'user' ? button(labels.editMessage, PENCIL, () => startEditing(host, message)) : nothing}
    ${mayRegenerate ? button(labels.regenerate, AGAIN, () => askAgain(host, { id })) : nothing}
    ${hostActions?.map((action) => button(action.label, action.icon, () => action.run(message)))} ${copy.outcome}
    ${status === 'stopped' ? html`<span>${labels.stopped}</span>` : nothing}
    ${usage ? renderUsage(host, usage) : nothing} ${role === 'user' ? versions : nothing}
  </div>`;
}

function renderUsage(host: WfElement, { input, output }: Usage): TemplateResult {
  const labels = host.strings(transcriptLabels);
  const format = (count: number): string => formatNumber(count, host.settings.locale);
  const total = input + output;
  return html`<span title=${labels.tokenSplit(format(input), format(output))}>${labels.tokens(format(total), total)}</span>`;
}
