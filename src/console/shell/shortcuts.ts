import { isComposing } from '../../elements/base/keys.js';

/** Each goes with Ctrl, or with ⌘ on Apple's systems, so that none can fire while somebody types. */
export const SHORTCUTS = {
  find: 'F',
  sessions: 'K',
  create: 'Shift+O',
  sidebar: 'B',
  settings: ',',
  help: '/',
} as const;

export type Shortcut = keyof typeof SHORTCUTS;

/** There, Ctrl with a letter moves the caret. */
export const isApple = (): boolean => /^(Mac|iP)/.test(navigator.platform);

export function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  if (!(isApple() ? event.metaKey : event.ctrlKey) || event.altKey || event.repeat || isComposing(event)) return;
  // On a keyboard with no Latin letters, the key's place counts.
  const key = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace('Key', '')).toUpperCase();
  // Some layouts need Shift for a slash.
  const pressed = event.shiftKey && /[A-Z]/.test(key) ? `Shift+${key}` : key;
  return (Object.keys(SHORTCUTS) as Shortcut[]).find((name) => SHORTCUTS[name] === pressed);
}
