import type { Message, Part } from '../../core/model.js';
import { fold } from '../../storage/fold.js';

/** One occurrence of the query: the `nth` in its part. */
export interface Hit {
  readonly message: Message;
  readonly part: Part;
  readonly nth: number;
}

/** Markdown's marks are not drawn, so "rate is 19" must find `rate is **19**`. */
export const searchable = (text: string): string => fold(text.replace(/[*`~]/g, ''));

const texts = new WeakMap<Part, string>();

/** A value's strings and numbers, as they read and not as JSON spells them. */
const valuesOf = (value: unknown, depth = 64): string =>
  value && typeof value === 'object'
    ? Object.values(depth ? value : {})
        .map((inner) => valuesOf(inner, depth - 1))
        .join('\0')
    : `${value ?? ''}`;

function wordsOf(part: Part): string {
  switch (part.type) {
    case 'tool': {
      const { name, args, argsText, output, error, diff, parts = [] } = part;
      return valuesOf([name, error, args ?? argsText, output, parts.map(wordsOf), diff?.lines.map(({ text }) => text)]);
    }
    case 'error':
      return part.message ?? '';
    case 'attachment':
      return part.name;
    case 'source':
      return part.title ?? part.url ?? '';
    default:
      return part.text ?? '';
  }
}

function textOf(part: Part): string {
  if (!texts.has(part)) {
    const words = wordsOf(part);
    // Nor is a link's address.
    texts.set(part, searchable(part.type === 'text' ? words.replace(/\[([^[\]]*)\]\([^()\s]*\)/g, '$1') : words));
  }
  return texts.get(part)!;
}

/** Where `needle` starts in `text`, each time. */
export function* places(text: string, needle: string): Generator<number> {
  for (let at = text.indexOf(needle); needle && at >= 0; at = text.indexOf(needle, at + needle.length)) yield at;
}

/** In the order of the conversation. `needle` has been through `searchable`. */
export function hitsIn(messages: readonly Message[], needle: string): Hit[] {
  const hits: Hit[] = [];
  for (const message of messages) {
    for (const part of message.role === 'system' ? [] : message.parts) {
      [...places(textOf(part), needle)].forEach((_, nth) => hits.push({ message, part, nth }));
    }
  }
  return hits;
}
