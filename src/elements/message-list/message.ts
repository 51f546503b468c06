import { html, nothing, type TemplateResult } from 'lit';
import type { ErrorPart, Message, Part, ToolPart } from '../../core/model.js';
import { isAsking, isOpen, mayRetry, textOf, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { remembered } from '../base/memory.js';
import { renderChips, renderParts } from '../parts/render-parts.js';
import { renderActivity, renderBubble } from '../transcript/row.js';
import { renderActions } from './actions.js';
import { askAgain, editedText, renderConfirmation } from './ask-again.js';
import { renderEditor } from './editor.js';

/** A longer wait is checked again after this, since a timer cannot hold any length. */
const LONGEST_TIMER_MS = 60_000;

export function renderMessage(list: WfElement, message: Message, state: ChatState): TemplateResult {
  const { you, title } = list.strings(chatLabels);
  const isUser = message.role === 'user';
  const content = isUser ? renderQuestion(list, message, state) : renderReply(list, message, state);
  return html`<span class="unseen">${isUser ? you : title}</span>${content}${renderConfirmation(list, message)}`;
}

function renderQuestion(list: WfElement, message: Message, state: ChatState): TemplateResult {
  const isEditing = editedText(list, message).value !== undefined;
  const words = isEditing
    ? renderEditor(list, message)
    : html`${renderBubble(textOf(message.parts))}${renderActions(list, message, state)}`;
  return html`${renderChips(message.parts)}${words}`;
}

function renderReply(list: WfElement, message: Message, state: ChatState): TemplateResult {
  const isLatest = !state.live && message === state.messages.at(-1);
  const lastError = isLatest ? message.parts.findLast((part) => part.type === 'error') : undefined;
  // A sub-agent's approvals show here too, where no folded card can hide them.
  const renderExtra = (part: Part): unknown =>
    part === lastError ? renderRemedy(list, lastError, message, state) : toolsOf([part]).map(renderApproval);
  const footer = message === state.live ? renderProgress(list, state) : renderActions(list, message, state);
  return html`${renderParts(list, message.parts, renderExtra)}${footer}`;
}

const renderApproval = (call: ToolPart): unknown =>
  call.approval
    ? html`<wf-approval-card part="approval-card" ?data-asking=${isAsking(call)} .call=${call}></wf-approval-card>`
    : nothing;

function renderRemedy(list: WfElement, error: ErrorPart, message: Message, state: ChatState): unknown {
  const { id, code, retryAt = 0 } = error;
  if (code === 'contextLength' || code === 'tooLarge') {
    return html`<button @click=${() => list.chat!.clear()}>${list.strings(chatLabels).newChat}</button>`;
  }
  const wouldFailAgain = code === 'refused' || code === 'notConfigured';
  if (wouldFailAgain || !message.status || !mayRetry(state)) return nothing;
  const wait = retryAt - Date.now();
  const timer = remembered(list, `${id} timer`);
  if (wait > 0 && !timer.value) timer.set(setTimeout(() => timer.set(undefined), Math.min(wait, LONGEST_TIMER_MS)));
  const { retry } = list.strings(transcriptLabels);
  return html`<button ?disabled=${wait > 0} @click=${() => askAgain(list, message)}>${retry}</button>`;
}

/** What the agent is doing now, unless its growing text or an approval already says so. */
function renderProgress(list: WfElement, { live, activity }: ChatState): unknown {
  const labels = list.strings(transcriptLabels);
  if (activity) return renderActivity(labels[activity]);
  const { parts } = live!;
  const openCalls = toolsOf(parts).filter(isOpen);
  const isWriting = parts.some((part) => 'streaming' in part && part.streaming);
  if (isWriting || openCalls.some(isAsking)) return nothing;
  return renderActivity(openCalls[0] ? labels.runningTool(openCalls[0].name) : list.strings(chatLabels).thinking);
}
