import type { AttachmentPart, Message } from '../core/model.js';

const SHORTEST_FENCE = 3;
const BASE64_URL_HEADER = /^data:([^;,]+)[^,]*;base64,/;

export type ImagePart = AttachmentPart & { url: string };

/** A file as a code block, whose fence is longer than any run of backticks in it. */
function codeBlock({ name, text = '' }: AttachmentPart): string {
  const backtickRuns: string[] = text.match(/`+/g) ?? [];
  const fence = '`'.repeat(backtickRuns.reduce((length, run) => Math.max(length, run.length + 1), SHORTEST_FENCE));
  return `${name}:\n${fence}\n${text}\n${fence}`;
}

/** What a message says to the model: its text files, each under its name, and its words. */
export const userText = ({ parts }: Message): string =>
  parts
    .flatMap((part) => {
      if (part.type === 'attachment' && part.text !== undefined) return codeBlock(part);
      return part.type === 'text' ? part.text : [];
    })
    .join('\n\n');

export const imagesOf = ({ parts }: Message): ImagePart[] =>
  parts.filter((part): part is ImagePart => part.type === 'attachment' && !!part.url);

/** The content of a base64 `data:` URL, or undefined for any other URL. */
export function parseDataUrl(url: string): { mediaType: string; base64: string } | undefined {
  const [header, mediaType] = BASE64_URL_HEADER.exec(url) ?? [];
  return header && mediaType ? { mediaType, base64: url.slice(header.length) } : undefined;
}
