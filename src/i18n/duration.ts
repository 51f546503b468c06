import { formatNumber } from './format.js';

const SECOND = 1000;
const MINUTE = 60_000;

export function formatDuration(ms: number, locale?: string): string {
  const format = (value: number, unit: string): string => {
    const maximumFractionDigits = value < 10 && unit !== 'millisecond' ? 1 : 0;
    return formatNumber(value, locale, { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits });
  };
  if (ms < SECOND) return format(Math.max(1, ms), 'millisecond');
  return ms < 2 * MINUTE ? format(ms / SECOND, 'second') : format(ms / MINUTE, 'minute');
}
