import { formatNumber } from './format.js';

export function formatDuration(ms: number, locale?: string): string {
  const [value, unit] =
    ms < 1000 ? [Math.max(1, ms), 'millisecond'] : ms < 120_000 ? [ms / 1000, 'second'] : [ms / 60_000, 'minute'];
  const maximumFractionDigits = value < 10 && ms >= 1000 ? 1 : 0;
  return formatNumber(value, locale, { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits });
}
