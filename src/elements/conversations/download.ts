import type { Message } from '../../core/model.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { toolLabels } from '../../i18n/en/tools.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { saveFile } from '../base/save-file.js';
import { toMarkdown } from './to-markdown.js';

const LONGEST_NAME = 60;

/** The title's words, joined by hyphens. */
function fileNameFor(title: string): string {
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['chat'];
  return [...words.join('-')].slice(0, LONGEST_NAME).join('').replace(/-$/, '');
}

/** Hands the visitor a conversation as a file. The JSON is what `load()` takes. */
export function download(host: WfElement, title: string, messages: readonly Message[], format: string): void {
  const labels = host.strings({ ...chatLabels, ...toolLabels, ...transcriptLabels });
  const name = fileNameFor(title);
  if (format === 'json') saveFile(`${name}.json`, 'application/json', JSON.stringify(messages, null, 2));
  else saveFile(`${name}.md`, 'text/markdown', toMarkdown(title, messages, labels));
}
