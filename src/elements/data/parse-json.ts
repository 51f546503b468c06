import { syntaxTree, type JsonNode } from '../../transports/json.js';

export { sourceOf, type JsonNode } from '../../transports/json.js';

/** JSON's syntax tree. Undefined for anything but whole JSON, and for nesting past the stack's depth. */
export function parseJson(text: string): JsonNode | undefined {
  try {
    return syntaxTree(text);
  } catch {
    return undefined;
  }
}

export const entriesOf = (node: JsonNode): [key: string, value: JsonNode][] => node.children ?? [];
