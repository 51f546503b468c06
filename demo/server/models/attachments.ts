import { code } from './markdown.js';

/** wf-chat sends text files ahead of the words, each as its name and a fenced block. */
const TEXT_FILE = /(.+):\n(`{3,})\n([^]*?)\n\2(?:\n\n|$)/gy;

const size = (bytes: number): string => (bytes < 1000 ? `${bytes} bytes` : `${(bytes / 1000).toFixed(1)} kB`);

function describeImage(url: string): string {
  const [header, type] = /^data:([^;,]+);base64,/.exec(url) ?? [];
  if (!header) return 'a link to an image';
  return `an image (${code(type!)}, ${size(Buffer.byteLength(url.slice(header.length), 'base64'))})`;
}

/** The scripted model's reply to a message with attachments, if it has any. */
export function describeAttachments(prompt: string, imageUrls: string[]): string | undefined {
  const files = [...prompt.matchAll(TEXT_FILE)].map(
    ([, name, , text]) => `the text file ${code(name!)} (${size(Buffer.byteLength(text!))})`,
  );
  const list = [...imageUrls.map(describeImage), ...files].map((item) => `- ${item}\n`).join('');
  if (list) return `I received:\n\n${list}\nA scripted model cannot make sense of attachments, but a real one would.`;
}
