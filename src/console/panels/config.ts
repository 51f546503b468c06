import type { Fields } from '../../transports/fields.js';

/** One value of the server's configuration, as a form sees it. */
export interface Setting {
  /** Dotted, as PATCH takes it. */
  readonly key: string;
  readonly kind: 'switch' | 'number' | 'text' | 'secret' | 'json';
  readonly value: unknown;
  /** What its field starts with. A secret's is empty, so that no edit can hold part of it. */
  readonly initialText: string;
}

/** A value to save, or the key of the label that says why there is none. */
export type ParsedInput = { readonly value: unknown } | { readonly problem: 'notNumber' | 'notJson' | 'holdsMask' };

const MAX_DEPTH = 64;
const SECRET_NAME = /(api.?key|secret|token|password|passphrase|authorization)$/i;
/** `********`, `sk-****abcd`, `sk-...abcd` and `[REDACTED]`, but neither a glob nor Markdown. */
const MASK = /^[\w-]*([*•●]{3,}[\w-]*|(\.{3}|…)[\w-]+)$|^[[<]?(redacted|masked|hidden)[\]>]$/i;
/** A mask inside a longer value, such as the password in a database's URL. */
const INNER_MASK = /\*{4,}|[•●]{3,}|:\*{3}@/;
/** "1,000" and "0,5" do not match, since a comma means different things in different countries. */
const DECIMAL_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** One setting for each leaf of the configuration. Arrays and empty objects are leaves. */
export function flattenConfig(config: Fields, parentPath: readonly string[] = []): Setting[] {
  return Object.entries(config).flatMap(([name, value]) => {
    const path = [...parentPath, name];
    const isGroup = isObject(value) && Object.keys(value).length > 0;
    if (isGroup && parentPath.length < MAX_DEPTH) return flattenConfig(value, path);
    const key = path.join('.');
    const kind = kindOf(key, value);
    return { key, kind, value, initialText: initialTextOf(kind, value) };
  });
}

function kindOf(key: string, value: unknown): Setting['kind'] {
  if (typeof value === 'boolean') return 'switch';
  if (typeof value === 'number') return 'number';
  if (typeof value === 'string') return SECRET_NAME.test(key) || MASK.test(value) ? 'secret' : 'text';
  return value === null && SECRET_NAME.test(key) ? 'secret' : 'json';
}

function initialTextOf(kind: Setting['kind'], value: unknown): string {
  if (kind === 'secret') return '';
  if (kind === 'json') return JSON.stringify(value);
  // A text box turns every line ending into \n, which must not count as an edit.
  return String(value).replace(/\r\n?/g, '\n');
}

/** Reads the text in a setting's field as a value of the setting's own type. */
export function parseInput({ kind, value }: Setting, text: string): ParsedInput {
  if (masksIn(value).some((mask) => text.includes(mask))) return { problem: 'holdsMask' };
  switch (kind) {
    case 'switch':
      return { value: text === 'true' };
    case 'text':
      return { value: text };
    case 'secret':
      return MASK.test(text.trim()) ? { problem: 'holdsMask' } : { value: text.trim() };
    case 'number':
      return parseNumber(text);
    case 'json':
      return parseJsonLike(value, text);
  }
}

function masksIn(value: unknown): string[] {
  if (typeof value !== 'string') return Object.values(value ?? {}).flatMap(masksIn);
  const match = MASK.exec(value) ?? INNER_MASK.exec(value);
  return match ? [match[0]] : [];
}

function parseNumber(text: string): ParsedInput {
  // NFKC turns an IME's full-width digits into ASCII.
  const digits = text.normalize('NFKC').trim();
  const value = Number(digits);
  const isValid = DECIMAL_NUMBER.test(digits) && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return isValid ? { value } : { problem: 'notNumber' };
}

/** An object must stay an object, and an array an array. Anything may replace `null`. */
function parseJsonLike(previous: unknown, text: string): ParsedInput {
  try {
    const value: unknown = JSON.parse(text);
    const isSameKind = isObject(previous) ? isObject(value) : Array.isArray(value);
    return previous === null || isSameKind ? { value } : { problem: 'notJson' };
  } catch {
    return { problem: 'notJson' };
  }
}
