import { ChatError } from '../../core/chat-error.js';
import type { Message, Part } from '../../core/model.js';
import type { Link } from '../../core/transport.js';
import type { Fields } from '../fields.js';
import { MAX_REQUEST_BYTES } from '../limits.js';
import { bodyOf, byteLength, type HttpOptions } from './request.js';

const BYTES_PER_MB = 1_000_000;

/** The body for `messages`, within the limit: earlier images are left out, oldest first, with a notice. */
export async function fitHistory(
  emit: Link['emit'],
  options: HttpOptions,
  messages: readonly Message[],
  fields: (messages: readonly Message[], extra: Fields) => object,
): Promise<string> {
  const limit = options.maxRequestBytes ?? MAX_REQUEST_BYTES;
  const fullBody = await bodyOf(options, (extra) => fields(messages, extra));
  const excess = byteLength(fullBody) - limit;
  if (excess <= 0) return fullBody;

  const body = await bodyOf(options, (extra) => fields(dropImages(messages, excess), extra));
  if (byteLength(body) > limit) {
    throw new ChatError('tooLarge', `The request is past the limit of ${limit / BYTES_PER_MB} MB.`);
  }
  emit({ type: 'part', part: { type: 'notice', code: 'imagesDropped' } });
  return body;
}

/** Leaves out the images of earlier messages, oldest first, until `excess` bytes are gone. */
function dropImages(messages: readonly Message[], excess: number): Message[] {
  const dropImage = (part: Part): Part => {
    if (excess <= 0 || part.type !== 'attachment' || !part.url) return part;
    excess -= part.url.length;
    return { type: 'text', id: part.id, text: '[An image was left out here.]' };
  };
  const newest = messages.findLast(({ role }) => role === 'user');
  return messages.map((message) =>
    message === newest ? message : { ...message, parts: message.parts.map(dropImage) },
  );
}
