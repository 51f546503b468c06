/** A wire object. Nothing in it is trusted to be there, or to have its proper type. */
export type Fields = Readonly<Record<string, unknown>>;

/** Numbers count, since some servers number their ids. */
export const asText = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;

export const asNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

export const asObject = (value: unknown): Fields | undefined =>
  value && typeof value === 'object' && !Array.isArray(value) ? (value as Fields) : undefined;

/** The items of an array as wire objects. Anything else is an empty list. */
export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map((item) => Object(item)) : []);
