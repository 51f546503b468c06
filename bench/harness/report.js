// Markdown tables, and the targets that go in them.

const { format } = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});

export const number = (value) => (Number.isFinite(value) ? format(value) : '');

export function table(head, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  return rows.length ? [head, head.map(() => '---'), ...rows].map(line).join('\n') : '';
}

export function cpuCell(result) {
  if (result?.error) return 'failed';
  return `${result?.over ? 'over ' : ''}${number(result?.cpu)}`;
}

/** A figure of ours, which only a finished and verified run has. */
export const figure = (result, name = 'cpu') => (result && !result.over ? result[name] : undefined) ?? NaN;

/** The least of the peers' figures, if all ran. A stopped peer counts with what it had used, which can only harm us. */
export const best = (results, name = 'cpu') => Math.min(...results.map((result) => result?.[name] ?? NaN));

const target = (words, holds) => (measure, value, limit, unit) => ({
  measure,
  figure: Number.isFinite(value) ? `${number(value)} ${unit}` : '',
  target: `${words} ${number(limit)} ${unit}`,
  verdict: !Number.isFinite(value) ? 'not measured' : holds(value, limit) ? 'met' : '**missed**',
});

export const atMost = target('at most', (value, limit) => value <= limit);
export const atLeast = target('at least', (value, limit) => value >= limit);

export const targetTable = (targets) => table(['measure', 'figure', 'target', ''], targets.map(Object.values));
