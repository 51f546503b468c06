import { ChatError } from '../../core/chat-error.js';
import type { Message } from '../../core/model.js';
import { MAX_EVENT } from '../limits.js';
import { imagesOf, userText } from '../user-text.js';

/** The server ignores a blank message, images and all, so they go under their names. */
export const contentOf = (message: Message): string =>
  userText(message) ||
  imagesOf(message)
    .map(({ name }) => `[Image${name && `: ${name}`}]`)
    .join(' ');

export function chatFrame(message: Message): object {
  const content = contentOf(message);
  const images = imagesOf(message).map(({ name, url }) => {
    const [head, media_type] = /^data:([^;,]+)[^,]*;base64,/.exec(url) ?? [];
    if (!head) throw new ChatError('refused', `${name} cannot be sent: this protocol takes only base64 data: URLs.`);
    return { data: url.slice(head.length), media_type };
  });
  if (images.reduce((size, { data }) => size + data.length, content.length) > MAX_EVENT) {
    throw new ChatError('tooLarge', 'The message and its attachments are past the limit of 16 MB.');
  }
  return { type: 'chat', content, ...(images.length && { images }) };
}
