import { html, nothing } from 'lit';
import type { Message } from '../../core/model.js';
import { mayRepeatTool } from '../../core/select.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { remembered, type Remembered } from '../base/memory.js';

/** The half-typed edit of a message. */
export const editedText = (list: WfElement, { id }: Message): Remembered<string> => remembered(list, `${id} edit`);

const confirming = (list: WfElement, { id }: Message): Remembered<boolean> => remembered(list, `${id} confirm`);

export async function focusAfterUpdate(list: WfElement, selector: string): Promise<void> {
  await list.updateComplete;
  list.renderRoot.querySelector<HTMLElement>(selector)?.focus();
}

/** For when the button that has the focus is about to go. */
export const focusLog = (list: WfElement): void => list.parentElement!.focus({ preventScroll: true });

/** Retry, Regenerate, or sending an edit. It asks first if that could run a tool again. */
export function askAgain(list: WfElement, message: Message): void {
  const { messages } = list.chat!.getSnapshot();
  const position = messages.findLastIndex(({ id }) => id === message.id);
  const question = messages.findLastIndex(({ role }, index) => index <= position && role === 'user');
  if (!messages.slice(question).some(mayRepeatTool)) return retry(list, message);
  confirming(list, message).set(true);
  focusAfterUpdate(list, '.confirm button');
}

function retry(list: WfElement, message: Message): void {
  const edit = editedText(list, message);
  confirming(list, message).set(undefined);
  if (list.chat!.retry(message.id, edit.value)) edit.set(undefined);
  focusLog(list);
}

export function renderConfirmation(list: WfElement, message: Message): unknown {
  const isAsking = confirming(list, message);
  if (!isAsking.value) return nothing;
  const labels = list.strings(transcriptLabels);
  const cancel = (): void => {
    isAsking.set(undefined);
    focusLog(list);
  };
  return html`<div class="callout confirm" role="group" aria-label=${labels.repeatWarning}>
    <div>${labels.repeatWarning}</div>
    <button @click=${cancel}>${labels.cancel}</button>
    <button class="primary" @click=${() => retry(list, message)}>${labels.continue}</button>
  </div>`;
}
