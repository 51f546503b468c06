import type { Fields } from '../../transports/fields.js';

/** One value of the server's configuration, as a form sees it. */
export interface Setting {
  /** Dotted, as PATCH takes it. */
  readonly key: string;
  readonly kind: 'switch' | 'number' | 'text' | 'secret' | 'json';
  readonly value: unknown;
  /** What its field starts with. A secret's is empty, so that no edit can hold part of it. */
  readonly shown: string;
}

export type Reading = { readonly value: unknown } | { readonly problem: 'notNumber' | 'notJson' | 'holdsMask' };

const MAX_DEPTH = 64;
const SECRET_NAME = /(api.?key|secret|token|password|passphrase|authorization)$/i;
/** `********`, `sk-****abcd`, `sk-...abcd` and `[REDACTED]`, but neither a glob nor Markdown. */
const MASK = /^[\w-]*([*•●]{3,}[\w-]*|(\.{3}|…)[\w-]+)$|^[[<]?(redacted|masked|hidden)[\]>]$/i;
/** A mask inside a longer value, such as the password in a database's URL. */
const INNER_MASK = /\*{4,}|[•●]{3,}|:\*{3}@/;

const isGroup = (value: unknown): value is Fields => !!value && typeof value === 'object' && !Array.isArray(value);

const masksIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? ((MASK.exec(value) ?? INNER_MASK.exec(value))?.slice(0, 1) ?? [])
    : Object.values(value ?? {}).flatMap(masksIn);

function kindOf(key: string, value: unknown): Setting['kind'] {
  if (typeof value === 'boolean') return 'switch';
  if (typeof value === 'number') return 'number';
  if (typeof value === 'string') return SECRET_NAME.test(key) || MASK.test(value) ? 'secret' : 'text';
  return value === null && SECRET_NAME.test(key) ? 'secret' : 'json';
}

export function settingsOf(config: Fields, path: readonly string[] = []): Setting[] {
  return Object.entries(config).flatMap(([name, value]) => {
    if (isGroup(value) && Object.keys(value).length && path.length < MAX_DEPTH)
      return settingsOf(value, [...path, name]);
    const key = [...path, name].join('.');
    const kind = kindOf(key, value);
    // A text box turns every line ending into \n, which must not count as an edit.
    const shown = kind === 'json' ? JSON.stringify(value) : kind === 'secret' ? '' : `${value}`.replace(/\r\n?/g, '\n');
    return { key, kind, value, shown };
  });
}

/** What was typed in a setting's field, as a value of the setting's own type. */
export function readSetting({ kind, value: before }: Setting, typed: string): Reading {
  if (kind === 'switch') return { value: typed === 'true' };
  if (masksIn(before).some((mask) => typed.includes(mask))) return { problem: 'holdsMask' };
  if (kind === 'text') return { value: typed };
  if (kind === 'secret') return MASK.test(typed.trim()) ? { problem: 'holdsMask' } : { value: typed.trim() };
  if (kind === 'number') {
    // "1,000" and "0,5" are refused, since a comma means different things to different people.
    const digits = typed.normalize('NFKC').trim();
    const isNumber =
      /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) && Math.abs(+digits) <= Number.MAX_SAFE_INTEGER;
    return isNumber ? { value: +digits } : { problem: 'notNumber' };
  }
  try {
    const value: unknown = JSON.parse(typed);
    const fits = before === null || (isGroup(before) ? isGroup(value) : Array.isArray(value));
    return fits ? { value } : { problem: 'notJson' };
  } catch {
    return { problem: 'notJson' };
  }
}
