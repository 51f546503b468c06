import type { Context } from './context.js';
import { isSurrogate } from './surrogates.js';

const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|[a-z][a-z\d]{1,31});/gi;
/** These need no library. */
const COMMON_ENTITIES: Readonly<Record<string, string>> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };
/** What an entity counts as in the budget of a pass. */
const ENTITY_COST = 30;
const MAX_CODE_POINT = 0x10ffff;
const REPLACEMENT_CHARACTER = '\ufffd';

/** A rare named entity stays as it is written until its library has loaded. */
export function decodeEntities({ host, spend }: Context, text: string): string {
  return text.replace(ENTITY, (entity, decimal?: string, hexadecimal?: string) => {
    spend(ENTITY_COST);
    if (decimal) return characterOf(parseInt(decimal, 10));
    if (hexadecimal) return characterOf(parseInt(hexadecimal, 16));
    return COMMON_ENTITIES[entity] ?? host.loadEntities()?.decodeNamedEntity(entity) ?? entity;
  });
}

function characterOf(codePoint: number): string {
  const isValid = codePoint > 0 && codePoint <= MAX_CODE_POINT && !isSurrogate(codePoint);
  return isValid ? String.fromCodePoint(codePoint) : REPLACEMENT_CHARACTER;
}
