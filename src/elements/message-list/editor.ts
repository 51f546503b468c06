import { html, type TemplateResult } from 'lit';
import type { Message } from '../../core/model.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { isComposing, isSubmit } from '../base/keys.js';
import { askAgain, editedText, focusLog } from './ask-again.js';

const MOST_ROWS = 10;

/** The form that replaces a message while it is edited. */
export function renderEditor(host: WfElement, message: Message): TemplateResult {
  const labels = host.strings(transcriptLabels);
  const edit = editedText(host, message);
  const text = edit.value!;
  const isReady = !!text.trim() && !host.chat!.getSnapshot().live;
  const cancel = (): void => {
    edit.set(undefined);
    focusLog(host);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && !isComposing(event)) cancel();
    else if (isSubmit(event) && isReady) askAgain(host, message);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return html`<div class="editor">
    <textarea
      class="field"
      dir="auto"
      rows=${Math.min(MOST_ROWS, text.split('\n').length + 1)}
      aria-label=${labels.editMessage}
      .value=${text}
      @input=${({ target }: Event) => edit.set((target as HTMLTextAreaElement).value)}
      @keydown=${onKey}
    ></textarea>
    <button @click=${cancel}>${labels.cancel}</button>
    <button class="primary" ?disabled=${!isReady} @click=${() => askAgain(host, message)}>
      ${host.strings(chatLabels).send}
    </button>
  </div>`;
}
