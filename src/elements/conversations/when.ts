const formats = new Map<string, Intl.DateTimeFormat>();

const STYLES = {
  today: { timeStyle: 'short' },
  thisYear: { month: 'short', day: 'numeric' },
  earlier: { dateStyle: 'medium' },
} as const;

/** As little of a date as tells it apart from now. */
export function formatWhen(date: Date, locale?: string): string {
  const now = new Date();
  const isToday = date.toDateString() === now.toDateString();
  const style = isToday ? 'today' : date.getFullYear() === now.getFullYear() ? 'thisYear' : 'earlier';
  const key = `${locale} ${style}`;
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, STYLES[style]));
  return formats.get(key)!.format(date);
}
