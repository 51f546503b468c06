import { html, nothing, type TemplateResult } from 'lit';
import type { Message, Part, ToolPart } from '../../core/model.js';
import { isAsking, isOpen, textOf, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { renderChips, renderParts } from '../parts/render-parts.js';
import { renderActivity, renderBubble } from '../transcript/row.js';
import { renderActions } from './actions.js';
import { editOf, renderConfirmation } from './ask-again.js';
import { renderEditor } from './editor.js';
import type { ListHost } from './list-host.js';
import { hasRemedy, renderRemedy } from './remedy.js';

export function renderMessage(list: ListHost, message: Message, state: ChatState): TemplateResult {
  const { you, title } = list.strings(chatLabels);
  const isUser = message.role === 'user';
  const content = isUser ? renderQuestion(list, message, state) : renderReply(list, message, state);
  const confirmation = renderConfirmation(list, ({ id, isAfterFailure }) => id === message.id && !isAfterFailure);
  return html`<span class="unseen">${isUser ? you : title}</span>${content}${confirmation}`;
}

function renderQuestion(list: ListHost, message: Message, state: ChatState): TemplateResult {
  if (editOf(list, message.id).value) return renderEditor(list, message);
  return html`${renderChips(message.parts)}${renderBubble(textOf(message.parts))}${renderActions(list, message, state)}`;
}

function renderReply(list: ListHost, message: Message, state: ChatState): TemplateResult {
  const isLatest = !state.live && message === state.messages.at(-1);
  const hasLaterRemedy = state.failedAttempt && hasRemedy(state.failedAttempt.error);
  const retry = message.status && { id: message.id };
  const lastError = isLatest && !hasLaterRemedy ? message.parts.findLast((part) => part.type === 'error') : undefined;
  // A sub-agent's approvals show here too, where no folded card can hide them.
  const renderExtra = (part: Part): unknown =>
    part === lastError ? renderRemedy(list, lastError, retry, state) : toolsOf([part]).map(renderApproval);
  const progress = message === state.live ? renderProgress(list, state) : nothing;
  return html`${renderParts(list, message.parts, renderExtra)}${progress}${renderActions(list, message, state)}`;
}

const renderApproval = (call: ToolPart): unknown =>
  call.approval
    ? html`<wf-approval-card part="approval-card" ?data-asking=${isAsking(call)} .call=${call}></wf-approval-card>`
    : nothing;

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
