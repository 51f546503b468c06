const AG_UI_TYPE = /^[A-Z]+_[A-Z_]+$/;
const AI_SDK_TYPE = /^(start|finish|text|tool)(-|$)/;

/** Which protocol an event belongs to, judging by its name and shape. */
export function guessProtocol(name: string, data: unknown): string | undefined {
  const { type, choices } = Object(data) as { type?: unknown; choices?: unknown };
  if (name.startsWith('wf:')) return 'wf';
  if (name !== 'message') return undefined;
  if (choices) return 'openai';
  if (AG_UI_TYPE.test(`${type}`)) return 'ag-ui';
  return AI_SDK_TYPE.test(`${type}`) ? 'ai-sdk' : undefined;
}
