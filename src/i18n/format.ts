const formats = new Map<string, Intl.NumberFormat>();

/** Formatters are kept, because making one costs a hundred times as much as using it. */
export function formatNumber(value: number, locale?: string, options?: Intl.NumberFormatOptions): string {
  const key = JSON.stringify([locale, options]);
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat(locale, options));
  return formats.get(key)!.format(value);
}
