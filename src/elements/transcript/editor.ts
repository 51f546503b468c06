import { css, html, type TemplateResult } from 'lit';
import type { Message } from '../../core/model.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { fields } from '../../theme/fields.js';
import { isComposing, isSubmit } from '../base/keys.js';
import { askAgain, editing, focusNext } from './actions.js';
import type { WfTranscript } from './transcript.js';

/** The form that replaces a message while it is edited. */
export function render(host: WfTranscript, message: Message): TemplateResult {
  const labels = host.strings(transcriptLabels);
  const edit = editing(host, message);
  const text = edit.value!;
  const isReady = !!text.trim() && !host.chat!.getSnapshot().live;
  const cancel = (): void => {
    edit.value = undefined;
    focusNext(host, '.log');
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
      rows=${Math.min(10, text.split('\n').length + 1)}
      aria-label=${labels.editMessage}
      .value=${text}
      @input=${({ target }: Event) => (edit.value = (target as HTMLTextAreaElement).value)}
      @keydown=${onKey}
    ></textarea>
    <button @click=${cancel}>${labels.cancel}</button>
    <button class="primary" ?disabled=${!isReady} @click=${() => askAgain(host, message)}>
      ${host.strings(chatLabels).send}
    </button>
  </div>`;
}

export const styles = [
  fields,
  css`
    .editor {
      display: flex;
      flex-wrap: wrap;
      justify-content: end;
      gap: 8px;
      padding-block-end: var(--_space);
    }
  `,
];
