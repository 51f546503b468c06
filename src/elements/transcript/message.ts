import { html, nothing, type TemplateResult } from 'lit';
import type { ErrorPart, Message, Part } from '../../core/model.js';
import { isAsking, isOpen, mayRetry, textOf, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { Lazy } from '../../platform/lazy.js';
import { remembered } from '../base/memory.js';
import { askAgain, editing, renderActions, renderConfirmation } from './actions.js';
import { renderChips, renderParts } from './parts.js';
import type { WfTranscript } from './transcript.js';

const editor = new Lazy(() => import('./editor.js'));

export function renderMessage(host: WfTranscript, message: Message, state: ChatState): TemplateResult {
  const isUser = message.role === 'user';
  const speaker = isUser ? host.strings(transcriptLabels).you : host.strings(chatLabels).title;
  const form = isUser && editing(host, message).value !== undefined && host.use(editor)?.render(host, message);
  const body = isUser
    ? html`${renderChips(host, message.parts)}${form || renderBubble(textOf(message.parts))}`
    : renderParts(host, message.parts, (part) => renderExtra(host, part, message, state));
  const footer =
    message === state.live ? renderActivity(host, state) : form ? nothing : renderActions(host, message, state);
  return html`<span class="unseen">${speaker}</span>${body}${footer}${renderConfirmation(host, message)}`;
}

const renderBubble = (text: string): unknown =>
  text ? html`<div class="bubble plain" part="bubble">${text}</div>` : nothing;

function renderExtra(host: WfTranscript, part: Part, message: Message, state: ChatState): unknown {
  if (part.type === 'error') {
    const isLatest = !state.live && message === state.messages.at(-1);
    return isLatest && part === message.parts.findLast(({ type }) => type === 'error')
      ? renderRemedy(host, part, message, state)
      : nothing;
  }
  // A sub-agent's approvals show here too, where no folded card can hide them.
  return toolsOf([part])
    .filter(({ approval }) => approval)
    .map(
      (call) =>
        html`<wf-approval-card part="approval-card" ?data-asking=${isAsking(call)} .call=${call}></wf-approval-card>`,
    );
}

function renderRemedy(
  host: WfTranscript,
  { id, code, retryAt = 0 }: ErrorPart,
  message: Message,
  state: ChatState,
): unknown {
  if (code === 'contextLength' || code === 'tooLarge') {
    return html`<button @click=${() => host.chat!.clear()}>${host.strings(chatLabels).newChat}</button>`;
  }
  if (!mayRetry(state) || !message.status || code === 'refused' || code === 'notConfigured') return nothing;
  const wait = retryAt - Date.now();
  const timer = remembered(host, `${id} timer`);
  if (wait > 0) timer.value ??= setTimeout(() => (timer.value = undefined), Math.min(wait, 60_000));
  return html`<button ?disabled=${wait > 0} @click=${() => askAgain(host, message)}>
    ${host.strings(transcriptLabels).retry}
  </button>`;
}

/** What the agent is doing now, unless its growing text already says so. */
function renderActivity(host: WfTranscript, { live, activity }: ChatState): unknown {
  const labels = host.strings(transcriptLabels);
  const { parts } = live!;
  const open = toolsOf(parts).filter(isOpen);
  if (!activity && (open.some(isAsking) || parts.some((part) => 'streaming' in part && part.streaming))) return nothing;
  const words = activity ? labels[activity] : open[0] ? labels.runningTool(open[0].name) : labels.thinking;
  return html`<p class="activity muted">${words}</p>`;
}
