import { html, nothing, type TemplateResult } from 'lit';
import type { Message } from '../../core/model.js';
import { mayRepeatTool, textOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { markdownLabels } from '../../i18n/en/markdown.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { formatNumber } from '../../i18n/format.js';
import { CHECK, COPY, icon } from '../../theme/icon.js';
import { copyText } from '../base/clipboard.js';
import { remembered, type Remembered } from '../base/memory.js';
import type { WfTranscript } from './transcript.js';

const PENCIL = 'M4 20l1-5L16 4l4 4L9 19z';
const AGAIN = 'M20 4v5h-5M19.5 9a8 8 0 1 0 .3 5';

/** The half-typed edit of a message. */
export const editing = (host: WfTranscript, { id }: Message): Remembered<string> => remembered(host, `${id} edit`);

const confirming = (host: WfTranscript, { id }: Message): Remembered<boolean> => remembered(host, `${id} confirm`);

/** Moves the focus to `selector`, or to the log, before the button that has it goes. */
export async function focusNext(host: WfTranscript, selector: string): Promise<void> {
  await host.updateComplete;
  host.renderRoot.querySelector<HTMLElement>(selector)?.focus({ preventScroll: selector === '.log' });
}

/** Retry, Regenerate, or sending an edit. It asks first if that could run a tool again. */
export function askAgain(host: WfTranscript, message: Message, confirmed = false): void {
  const { messages } = host.chat!.getSnapshot();
  const from = messages.findLastIndex(({ id }) => id === message.id);
  const asked = messages.findLastIndex(({ role }, index) => index <= from && role === 'user');
  const mustAsk = !confirmed && messages.slice(asked).some(mayRepeatTool);
  const edit = editing(host, message);
  confirming(host, message).value = mustAsk || undefined;
  if (!mustAsk && host.chat!.retry(message.id, edit.value)) edit.value = undefined;
  focusNext(host, mustAsk ? '.confirm button' : '.log');
}

export function renderConfirmation(host: WfTranscript, message: Message): unknown {
  const asking = confirming(host, message);
  if (!asking.value) return nothing;
  const labels = host.strings(transcriptLabels);
  const cancel = (): void => {
    asking.value = undefined;
    focusNext(host, '.log');
  };
  return html`<div class="callout confirm" role="group" aria-label=${labels.repeatWarning}>
    <div>${labels.repeatWarning}</div>
    <button @click=${cancel}>${labels.cancel}</button>
    <button class="primary" @click=${() => askAgain(host, message, true)}>${labels.continue}</button>
  </div>`;
}

const button = (label: string, path: string | undefined, run: () => void): TemplateResult =>
  html`<button class=${path ? 'icon' : 'quiet'} aria-label=${label} title=${label} @click=${run}>
    ${path ? icon(path) : label}
  </button>`;

export function renderActions(
  host: WfTranscript,
  message: Message,
  { live, messages, capabilities }: ChatState,
): unknown {
  const { id, role, parts, status, usage } = message;
  const hasText = parts.some(({ type }) => type === 'text');
  if (role === 'assistant' && !hasText && (!status || status === 'failed')) return nothing;
  const labels = { ...host.strings(markdownLabels), ...host.strings(transcriptLabels) };
  const isLatest = !live && message === messages.at(-1);
  const mayRewrite = capabilities.rewrite && !live;
  const number = (value: number): string => formatNumber(value, host.settings.locale);

  const copied = remembered<boolean>(host, `${id} copied`);
  const copy = async (): Promise<void> => {
    copied.value = await copyText(textOf(parts));
    setTimeout(() => (copied.value = undefined), 2000);
  };
  const edit = (): void => {
    editing(host, message).value = textOf(parts);
    focusNext(host, `[data-id="${CSS.escape(id)}"] textarea`);
  };
  const own = host.settings.messageActions?.filter((action) => (action.role ?? 'assistant') === role);
  const mayRegenerate = mayRewrite && isLatest && role === 'assistant' && status !== 'failed' && messages.length > 1;

  return html`<div class="actions muted" part="actions" ?data-latest=${isLatest}>
    ${hasText ? button(labels.copy, copied.value ? CHECK : COPY, copy) : nothing}
    ${mayRewrite && role === 'user' ? button(labels.editMessage, PENCIL, edit) : nothing}
    ${mayRegenerate ? button(labels.regenerate, AGAIN, () => askAgain(host, message)) : nothing}
    ${own?.map((action) => button(action.label, action.icon, () => action.run(message)))}
    ${copied.value === undefined ? nothing : html`<span role="alert">${copied.value ? labels.copied : labels.copyFailed}</span>`}
    ${status === 'stopped' ? html`<span>${labels.stopped}</span>` : nothing}
    ${
      usage
        ? html`<span title=${labels.tokenSplit(number(usage.input), number(usage.output))}>
          ${labels.tokens(number(usage.input + usage.output), usage.input + usage.output)}
        </span>`
        : nothing
    }
  </div>`;
}
