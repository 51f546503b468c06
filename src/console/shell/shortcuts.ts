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

const PRINTABLE_ASCII = /^[ -~]$/;
const LETTER = /[A-Z]/;

/** On Apple's systems, Ctrl with a letter moves the caret. */
export const isApple = (): boolean => /^(Mac|iP)/.test(navigator.platform);

export function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  const hasModifier = isApple() ? event.metaKey : event.ctrlKey;
  if (!hasModifier || event.altKey || event.repeat || isComposing(event)) return undefined;
  // On a keyboard with no Latin letters, the key's position is used.
  const key = (PRINTABLE_ASCII.test(event.key) ? event.key : event.code.replace('Key', '')).toUpperCase();
  // Shift counts only with a letter, since some layouts need it for a slash.
  const pressed = event.shiftKey && LETTER.test(key) ? `Shift+${key}` : key;
  return (Object.keys(SHORTCUTS) as Shortcut[]).find((name) => SHORTCUTS[name] === pressed);
}
