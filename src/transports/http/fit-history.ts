import { ChatError } from '../../core/chat-error.js';
import type { Message } from '../../core/model.js';
import type { Link } from '../../core/transport.js';
import { bodyOf, type HttpOptions } from './request.js';
import type { RunPlan } from './runner.js';

const weigh = (body: string): number => new TextEncoder().encode(body).length;

/** The body for `messages`, within the limit: earlier images are left out, oldest first, with a notice. */
export async function fitHistory(
  link: Pick<Link, 'emit'>,
  options: HttpOptions,
  messages: readonly Message[],
  fields: RunPlan['fields'],
): Promise<string> {
  const limit = options.maxRequestBytes ?? 8_000_000;
  let body = await bodyOf(options, (extra) => fields(messages, extra));
  const excess = weigh(body) - limit;
  if (excess <= 0) return body;

  const { dropImages } = await import('./drop-images.js');
  body = await bodyOf(options, (extra) => fields(dropImages(messages, excess), extra));
  if (weigh(body) > limit) throw new ChatError('tooLarge', `The request is past the limit of ${limit / 1e6} MB.`);
  link.emit({ type: 'part', part: { type: 'notice', code: 'imagesDropped' } });
  return body;
}
