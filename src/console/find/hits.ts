import type { Message, Part } from '../../core/model.js';
import { normalizeForSearch } from '../../storage/normalize-for-search.js';

/** One occurrence of the query. */
export interface Hit {
  readonly message: Message;
  readonly part: Part;
  /** How many occurrences come before it in its part. */
  readonly indexInPart: number;
}

const EMPHASIS_MARKS = /[*`~]/g;
const MARKDOWN_LINK = /\[([^[\]]*)\]\([^()\s]*\)/g;
const MAX_JSON_DEPTH = 64;
/** Nobody can type it, so no hit spans two values. */
const VALUE_SEPARATOR = '\0';

/** Markdown's marks are not drawn, so "rate is 19" must find `rate is **19**`. */
export const toSearchable = (text: string): string => normalizeForSearch(text.replace(EMPHASIS_MARKS, ''));

/** The strings and numbers in a value, without JSON's keys, quotes and escapes. */
function joinValues(value: unknown, depth = 0): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  if (depth === MAX_JSON_DEPTH) return '';
  return Object.values(value)
    .map((child) => joinValues(child, depth + 1))
    .join(VALUE_SEPARATOR);
}

function plainTextOf(part: Part): string {
  switch (part.type) {
    case 'tool': {
      const { name, args, argsText, output, error, diff, parts = [] } = part;
      const diffLines = diff?.lines.map(({ text }) => text);
      return joinValues([name, error, args ?? argsText, output, parts.map(plainTextOf), diffLines]);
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

const searchableTextCache = new WeakMap<Part, string>();

function searchableTextOf(part: Part): string {
  if (!searchableTextCache.has(part)) {
    const text = plainTextOf(part);
    // A link's address is not drawn, so only its label is searched.
    const drawnText = part.type === 'text' ? text.replace(MARKDOWN_LINK, '$1') : text;
    searchableTextCache.set(part, toSearchable(drawnText));
  }
  return searchableTextCache.get(part)!;
}

/** The index of each occurrence of `query` in `text`. Occurrences do not overlap. */
export function indexesOf(text: string, query: string): number[] {
  if (!query) return [];
  const indexes: number[] = [];
  let index = text.indexOf(query);
  while (index >= 0) {
    indexes.push(index);
    index = text.indexOf(query, index + query.length);
  }
  return indexes;
}

/** In the order of the conversation. `query` has been through `toSearchable`. */
export function findHits(messages: readonly Message[], query: string): Hit[] {
  const hits: Hit[] = [];
  for (const message of messages) {
    if (message.role === 'system') continue;
    for (const part of message.parts) {
      const count = indexesOf(searchableTextOf(part), query).length;
      for (let indexInPart = 0; indexInPart < count; indexInPart++) hits.push({ message, part, indexInPart });
    }
  }
  return hits;
}
