/** Enough backticks that nothing in `text` can close them. */
function ticksAround(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function code(text: string): string {
  const ticks = ticksAround(text, 1);
  const gap = ticks.length > 1 ? ' ' : '';
  return ticks + gap + text.replace(/[\r\n]/g, ' ') + gap + ticks;
}

export function fence(text: string, language = ''): string {
  const ticks = ticksAround(text, 3);
  return `${ticks}${language}\n${text.trimEnd()}\n${ticks}`;
}
