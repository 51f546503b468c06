import { html, type TemplateResult } from 'lit';
import type { Draft, Message } from '../../core/model.js';
import { textOf } from '../../core/select.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { isComposing, isSubmit } from '../base/keys.js';
import { askAgain, editOf, stopEditing } from './ask-again.js';
import { focusAfterUpdate, focusLog, rowSelector } from './list-host.js';

const MOST_ROWS = 10;

const focusEditor = (host: WfElement, messageId: string): Promise<void> =>
  focusAfterUpdate(host, `${rowSelector(messageId)} textarea`);

export function startEditing(host: WfElement, { id, parts }: Message): void {
  editOf(host, id).set({ text: textOf(parts), attachments: parts.filter((part) => part.type === 'attachment') });
  focusEditor(host, id);
}

/** The form that replaces a message while it is edited. */
export function renderEditor(host: WfElement, { id }: Message): TemplateResult {
  const labels = host.strings(transcriptLabels);
  const edit = editOf(host, id);
  const draft = edit.value!;
  const { text, attachments } = draft;
  const isReady = !!(text.trim() || attachments.length) && !host.chat!.getSnapshot().live;
  const trayOwner = {
    get draft(): Draft {
      return draft;
    },
    set draft(changed: Draft) {
      edit.set(changed);
    },
    focus: () => focusEditor(host, id),
  };
  const send = (): void => askAgain(host, { id, isEdit: true });
  const cancel = (): void => {
    stopEditing(host, id);
    focusLog(host);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && !isComposing(event)) cancel();
    else if (isSubmit(event) && isReady) send();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return html`<div class="editor">
    <wf-attachment-tray .owner=${trayOwner} .draft=${draft}></wf-attachment-tray>
    <textarea
      class="field"
      dir="auto"
      rows=${Math.min(MOST_ROWS, text.split('\n').length + 1)}
      aria-label=${labels.editMessage}
      .value=${text}
      @input=${({ target }: Event) => edit.set({ ...draft, text: (target as HTMLTextAreaElement).value })}
      @keydown=${onKey}
    ></textarea>
    <button @click=${cancel}>${labels.cancel}</button>
    <button class="primary" ?disabled=${!isReady} @click=${send}>
      ${host.strings(chatLabels).send}
    </button>
  </div>`;
}
