/** HTML's named entities. It loads on use, so it imports only its library. */
import DOMPurify from 'dompurify';

const cache = new Map<string, string>();

/** Only the HTML parser knows all the named entities, and DOMPurify is the way to it under Trusted Types. */
export function decodeNamedEntity(entity: string): string {
  const cached = cache.get(entity);
  if (cached) return cached;
  // The dot keeps the parser from dropping an entity that is white space.
  const text = DOMPurify.sanitize(`<p>.${entity}</p>`, { RETURN_DOM_FRAGMENT: true })?.textContent?.slice(1);
  if (!text) return entity;
  // HTML also reads the start of an unknown name, as in `&notit;`, which Markdown must not.
  const isPartlyDecoded = text.length > 1 && text.endsWith(';');
  if (isPartlyDecoded) return entity;
  cache.set(entity, text);
  return text;
}
