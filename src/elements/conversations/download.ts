import type { Message } from '../../core/model.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { toolLabels } from '../../i18n/en/tools.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { toMarkdown } from './to-markdown.js';

/** Hands the visitor a conversation as a file. The JSON is what `load()` takes. */
export function download(host: WfElement, title: string, messages: readonly Message[], format: string): void {
  const labels = host.strings({ ...chatLabels, ...toolLabels, ...transcriptLabels });
  const [text, type, extension] =
    format === 'json'
      ? [JSON.stringify(messages, null, 2), 'application/json', 'json']
      : [toMarkdown(title, messages, labels), 'text/markdown', 'md'];
  const name = title.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').match(/[^-].{0,59}(?<!-)/u)?.[0] ?? 'chat';
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  Object.assign(document.createElement('a'), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
