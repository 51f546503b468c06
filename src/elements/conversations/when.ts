const formats = new Map<string, Intl.DateTimeFormat>();

const STYLES = {
  today: { timeStyle: 'short' },
  thisYear: { month: 'short', day: 'numeric' },
  earlier: { dateStyle: 'medium' },
} as const;

function styleFor(date: Date): keyof typeof STYLES {
  const now = new Date();
  if (date.toDateString() === now.toDateString()) return 'today';
  return date.getFullYear() === now.getFullYear() ? 'thisYear' : 'earlier';
}

/** As little of a date as tells it apart from now. */
export function formatWhen(date: Date, locale?: string): string {
  const style = styleFor(date);
  const key = `${locale} ${style}`;
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, STYLES[style]));
  return formats.get(key)!.format(date);
}
