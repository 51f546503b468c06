/** A number with sixteen digits or more, or with an exponent of three. */
const LONG_NUMBER = /[:,[]\s*-?(\d[\d.]{15}|[\d.]+[eE][+-]?\d{3})/;

/** The value of `text` if it is JSON, and otherwise the text itself. */
export function parseJsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Whether `JSON.parse` might round a number in `json`. */
export const mayRound = (json: string): boolean => LONG_NUMBER.test(json);

/** A value, and where it lies in the JSON text. */
export interface JsonNode {
  readonly type: 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';
  readonly offset: number;
  readonly length: number;
  /** A string's text, unescaped. Empty for any other type. */
  readonly value: string;
  /** An object's members in order, repeated keys and all, or an array's items by their index. */
  readonly children?: [key: string, value: JsonNode][];
}

export const sourceOf = (json: string, { offset, length }: JsonNode): string => json.slice(offset, offset + length);

/** The source of the value at `path` in `json`, with its numbers as they were written. */
export function sourceAt(json: string, path: (string | number)[]): string | undefined {
  let node: JsonNode | undefined = syntaxTree(json);
  // Of repeated keys the last counts, as it does for `JSON.parse`.
  for (const step of path) node = node?.children?.findLast(([key]) => key === String(step))?.[1];
  return node && sourceOf(json, node);
}

/** Throws as `JSON.parse` does, and on nesting past the stack's depth. */
export function syntaxTree(json: string): JsonNode {
  // Once the text is known to be valid, finding its values needs no checks.
  JSON.parse(json);
  return readValue(json, skip(SEPARATORS, json, 0));
}

const SEPARATORS = /[\s,:]*/y;
const NUMBER_OR_KEYWORD = /[\w.+-]*/y;
const TYPE_BY_FIRST_CHARACTER: Record<string, JsonNode['type']> = {
  '{': 'object',
  '[': 'array',
  '"': 'string',
  t: 'boolean',
  f: 'boolean',
  n: 'null',
};

function readValue(json: string, offset: number): JsonNode {
  const type = TYPE_BY_FIRST_CHARACTER[json[offset]!] ?? 'number';
  if (type === 'object' || type === 'array') return readContainer(json, offset, type);
  const end = type === 'string' ? endOfString(json, offset) : skip(NUMBER_OR_KEYWORD, json, offset);
  const value = type === 'string' ? JSON.parse(json.slice(offset, end)) : '';
  return { type, offset, length: end - offset, value };
}

function readContainer(json: string, offset: number, type: 'object' | 'array'): JsonNode {
  const children: JsonNode['children'] = [];
  let position = skip(SEPARATORS, json, offset + 1);
  const readNext = (): JsonNode => {
    const node = readValue(json, position);
    position = skip(SEPARATORS, json, node.offset + node.length);
    return node;
  };
  while (json[position] !== '}' && json[position] !== ']') {
    const key = type === 'object' ? readNext().value : String(children.length);
    children.push([key, readNext()]);
  }
  return { type, offset, length: position + 1 - offset, value: '', children };
}

/** A loop, since a regular expression can run out of stack on a long string. */
function endOfString(json: string, offset: number): number {
  let position = offset + 1;
  while (json[position] !== '"') position += json[position] === '\\' ? 2 : 1;
  return position + 1;
}

/** Where the match of a sticky `pattern` at `offset` ends. */
function skip(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  pattern.test(text);
  return pattern.lastIndex;
}
