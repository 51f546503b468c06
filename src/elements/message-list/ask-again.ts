import { html, nothing } from 'lit';
import type { Draft, Message } from '../../core/model.js';
import { mayRepeatTool } from '../../core/select.js';
import { pathTo } from '../../core/tree.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { remembered, type Remembered } from '../base/memory.js';
import { focusAfterUpdate, focusLog } from './list-host.js';

/** Retry, Regenerate or sending an edit. */
export interface Attempt {
  /** The message to ask again from, which need not be on show. */
  readonly id: string;
  /** Sends the message's edit in its place. */
  readonly isEdit?: boolean;
  /** It repeats the attempt that failed, whose error is at the end of the list. */
  readonly isAfterFailure?: boolean;
}

/** An attempt that waits for the visitor's consent, for as long as `messages` are the ones on show. */
interface Unconfirmed extends Attempt {
  readonly messages: readonly Message[];
}

/** The half-made edit of a message. */
export const editOf = (list: WfElement, messageId: string): Remembered<Draft> => remembered(list, `${messageId} edit`);

const unconfirmed = (list: WfElement): Remembered<Unconfirmed> => remembered(list, 'unconfirmed');

/** It asks first if that could run a tool again. */
export function askAgain(list: WfElement, attempt: Attempt): void {
  const { tree, messages } = list.chat!.getSnapshot();
  // Versions of a message are equally deep, so this is also where the branch on show would be left.
  const fork = pathTo(tree, attempt.id).findLastIndex(({ role }) => role === 'user');
  if (!messages.slice(fork).some(mayRepeatTool)) return start(list, attempt);
  unconfirmed(list).set({ ...attempt, messages });
  focusAfterUpdate(list, '.confirm button');
}

export function stopEditing(list: WfElement, messageId: string): void {
  editOf(list, messageId).set(undefined);
  if (unconfirmed(list).value?.id === messageId) unconfirmed(list).set(undefined);
}

function start(list: WfElement, { id, isEdit }: Attempt): void {
  const edit = isEdit ? editOf(list, id).value : undefined;
  unconfirmed(list).set(undefined);
  const isStarted = list.chat!.retry(id, edit?.text, edit?.attachments);
  if (isStarted && isEdit) stopEditing(list, id);
  focusLog(list);
}

/** The question whether to go on, if it is about an attempt that `belongsHere`. */
export function renderConfirmation(list: WfElement, belongsHere: (attempt: Attempt) => boolean): unknown {
  const { messages, live } = list.chat!.getSnapshot();
  const attempt = unconfirmed(list).value;
  const isCurrent = attempt?.messages === messages && !live;
  if (!isCurrent || !belongsHere(attempt)) return nothing;
  const labels = list.strings(transcriptLabels);
  const cancel = (): void => {
    unconfirmed(list).set(undefined);
    focusLog(list);
  };
  return html`<div class="callout confirm" role="group" aria-label=${labels.repeatWarning}>
    <div>${labels.repeatWarning}</div>
    <button @click=${cancel}>${labels.cancel}</button>
    <button class="primary" @click=${() => start(list, attempt)}>${labels.continue}</button>
  </div>`;
}
