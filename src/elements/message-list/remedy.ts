import { html, nothing } from 'lit';
import type { ErrorPart } from '../../core/model.js';
import { mayRetry } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { remembered } from '../base/memory.js';
import { renderError } from '../parts/render-parts.js';
import { askAgain, renderConfirmation, type Attempt } from './ask-again.js';

/** A longer wait is checked again after this, since a timer cannot hold any length. */
const LONGEST_TIMER_MS = 60_000;

export const hasRemedy = ({ code }: ErrorPart): boolean => code !== 'refused' && code !== 'notConfigured';

/** What the visitor can do about an error. `retry` is absent where there is nothing to ask again. */
export function renderRemedy(list: WfElement, error: ErrorPart, retry: Attempt | undefined, state: ChatState): unknown {
  const { id, code, retryAt = 0 } = error;
  if (code === 'contextLength' || code === 'tooLarge') {
    return html`<button @click=${() => list.chat!.clear()}>${list.strings(chatLabels).newChat}</button>`;
  }
  if (!hasRemedy(error) || !retry || !mayRetry(state)) return nothing;
  const wait = retryAt - Date.now();
  const timer = remembered(list, `${id} timer`);
  if (wait > 0 && !timer.value) timer.set(setTimeout(() => timer.set(undefined), Math.min(wait, LONGEST_TIMER_MS)));
  const label = list.strings(transcriptLabels).retry;
  return html`<button ?disabled=${wait > 0} @click=${() => askAgain(list, retry)}>${label}</button>`;
}

/** The error of an attempt that gave nothing, below the messages that it was to replace. */
export function renderFailedAttempt(list: WfElement, state: ChatState): unknown {
  if (!state.failedAttempt || state.live) return nothing;
  const { questionId, error } = state.failedAttempt;
  const remedy = renderRemedy(list, error, { id: questionId, isAfterFailure: true }, state);
  return html`<div class="failed-attempt">
    ${renderError(list, error, remedy)}${renderConfirmation(list, ({ isAfterFailure }) => !!isAfterFailure)}
  </div>`;
}
