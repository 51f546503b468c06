/** Which protocol an event belongs to, by its look. */
export function guessProtocol(name: string, data: unknown): string | undefined {
  const { type, choices } = Object(data) as { type?: unknown; choices?: unknown };
  if (name.startsWith('wf:')) return 'wf';
  if (name !== 'message') return undefined;
  if (choices) return 'openai';
  if (/^[A-Z]+_[A-Z_]+$/.test(`${type}`)) return 'ag-ui';
  return /^(start|finish|text|tool)(-|$)/.test(`${type}`) ? 'ai-sdk' : undefined;
}
