/** A wire object. Nothing in it is trusted to be there, or to have its proper type. */
export type Fields = Readonly<Record<string, unknown>>;

/** Numbers count, since some servers number their ids. */
export const asText = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;

export const asNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);
