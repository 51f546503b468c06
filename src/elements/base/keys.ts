/** A key that belongs to an IME. Safari ends the composition first, and then sends key code 229. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** Enter, when it means "send". */
export const isSubmit = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.shiftKey && !isComposing(event);

function keepTyping(event: Event): void {
  const { key, ctrlKey, metaKey } = event as KeyboardEvent;
  const field = event.composedPath()[0] as Element;
  const isOurs = (field.getRootNode() as Partial<ShadowRoot>).host?.localName.startsWith('wf-');
  const isShortcut = ctrlKey || metaKey || key === 'Escape' || key === 'Tab';
  if (isOurs && !isShortcut && field.matches('input, textarea, select')) event.stopPropagation();
}

/** To the page, a field in a shadow root looks like no field, so its single-key shortcuts would fire on typing. */
export function shieldTyping(root: EventTarget): void {
  for (const type of ['keydown', 'keypress', 'keyup']) root.addEventListener(type, keepTyping);
}
