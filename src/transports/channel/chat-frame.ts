import { ChatError } from '../../core/chat-error.js';
import type { Message } from '../../core/model.js';
import { MAX_EVENT } from '../limits.js';
import { imagesOf, parseDataUrl, userText, type ImagePart } from '../user-text.js';

/** The text that a message is sent with. The server ignores a blank one, images and all, so images lend their names. */
export function contentOf(message: Message): string {
  const imageLabels = imagesOf(message).map(({ name }) => (name ? `[Image: ${name}]` : '[Image]'));
  return userText(message) || imageLabels.join(' ');
}

function wireImage({ name, url }: ImagePart): { data: string; media_type: string } {
  const image = parseDataUrl(url);
  if (!image) throw new ChatError('refused', `${name} cannot be sent: this protocol takes only base64 data: URLs.`);
  return { data: image.base64, media_type: image.mediaType };
}

export function chatFrame(message: Message): object {
  const content = contentOf(message);
  const images = imagesOf(message).map(wireImage);
  const size = images.reduce((sum, { data }) => sum + data.length, content.length);
  if (size > MAX_EVENT) throw new ChatError('tooLarge', 'The message and its attachments are past the limit of 16 MB.');
  return images.length ? { type: 'chat', content, images } : { type: 'chat', content };
}
