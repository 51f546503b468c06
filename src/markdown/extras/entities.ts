import DOMPurify from 'dompurify';

const decoded = new Map<string, string>();

/** Only the HTML parser knows all the named entities, and DOMPurify is the way to it under Trusted Types. */
export function decodeEntity(entity: string): string {
  if (!decoded.has(entity)) {
    // The dot keeps the parser from dropping an entity that is white space.
    const text = DOMPurify.sanitize(`<p>.${entity}</p>`, { RETURN_DOM_FRAGMENT: true })?.textContent?.slice(1);
    // HTML also reads the start of an unknown name, as in `&notit;`, which Markdown must not.
    if (!text || (text.length > 1 && text.endsWith(';'))) return entity;
    decoded.set(entity, text);
  }
  return decoded.get(entity)!;
}
