import type { AttachmentPart, Message } from '../core/model.js';

function fenced({ name, text = '' }: AttachmentPart): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${name}:\n${fence}\n${text}\n${fence}`;
}

/** What a message says to the model: its text files, each under its name, and its words. */
export const userText = ({ parts }: Message): string =>
  parts
    .flatMap((part) => {
      if (part.type === 'attachment' && part.text !== undefined) return fenced(part);
      return part.type === 'text' ? part.text : [];
    })
    .join('\n\n');

export const imagesOf = ({ parts }: Message): (AttachmentPart & { url: string })[] =>
  parts.filter((part): part is AttachmentPart & { url: string } => part.type === 'attachment' && !!part.url);
