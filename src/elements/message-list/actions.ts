import { html, nothing, type TemplateResult } from 'lit';
import type { Message, Usage } from '../../core/model.js';
import { textOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { markdownLabels } from '../../i18n/en/markdown.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { formatNumber } from '../../i18n/format.js';
import { CHECK, COPY, icon } from '../../theme/icon.js';
import { copyText } from '../base/clipboard.js';
import type { WfElement } from '../base/element.js';
import { remembered } from '../base/memory.js';
import { askAgain, editedText, focusAfterUpdate } from './ask-again.js';

const PENCIL = 'M4 20l1-5L16 4l4 4L9 19z';
const AGAIN = 'M20 4v5h-5M19.5 9a8 8 0 1 0 .3 5';

const COPIED_MS = 2000;

const button = (label: string, path: string | undefined, run: () => void): TemplateResult =>
  html`<button class=${path ? 'icon' : 'quiet'} aria-label=${label} title=${label} @click=${run}>
    ${path ? icon(path) : label}
  </button>`;

export function renderActions(host: WfElement, message: Message, { live, messages, capabilities }: ChatState): unknown {
  const { id, role, parts, status, usage } = message;
  const hasText = parts.some(({ type }) => type === 'text');
  const isOnlyErrorOrNotice = role === 'assistant' && !hasText && (!status || status === 'failed');
  if (isOnlyErrorOrNotice) return nothing;
  const labels = { ...host.strings(markdownLabels), ...host.strings(transcriptLabels) };
  const isLatest = !live && message === messages.at(-1);
  const mayRewrite = capabilities.rewrite && !live;

  const copied = remembered<boolean>(host, `${id} copied`);
  const copy = async (): Promise<void> => {
    copied.set(await copyText(textOf(parts)));
    setTimeout(() => copied.set(undefined), COPIED_MS);
  };
  const edit = (): void => {
    editedText(host, message).set(textOf(parts));
    focusAfterUpdate(host, `[data-id="${CSS.escape(id)}"] textarea`);
  };
  const hostActions = host.settings.messageActions?.filter((action) => (action.role ?? 'assistant') === role);
  const copyOutcome = copied.value ? labels.copied : labels.copyFailed;
  const mayRegenerate = mayRewrite && isLatest && role === 'assistant' && status !== 'failed' && messages.length > 1;

  return html`<div class="actions muted" part="actions" ?data-latest=${isLatest}>
    ${hasText ? button(labels.copy, copied.value ? CHECK : COPY, copy) : nothing}
    ${mayRewrite && role === 'user' ? button(labels.editMessage, PENCIL, edit) : nothing}
    ${mayRegenerate ? button(labels.regenerate, AGAIN, () => askAgain(host, message)) : nothing}
    ${hostActions?.map((action) => button(action.label, action.icon, () => action.run(message)))}
    ${copied.value === undefined ? nothing : html`<span role="alert">${copyOutcome}</span>`}
    ${status === 'stopped' ? html`<span>${labels.stopped}</span>` : nothing}
    ${usage ? renderUsage(host, usage) : nothing}
  </div>`;
}

function renderUsage(host: WfElement, { input, output }: Usage): TemplateResult {
  const labels = host.strings(transcriptLabels);
  const format = (count: number): string => formatNumber(count, host.settings.locale);
  const total = input + output;
  return html`<span title=${labels.tokenSplit(format(input), format(output))}>${labels.tokens(format(total), total)}</span>`;
}
