import { followVisibleArea } from './visible-area.js';

/** Phones either way up, and larger screens zoomed far in. */
const SMALL_SCREEN = '(max-width: 520px), (max-height: 480px)';

/** Shows `dialog` until `signal` aborts: beside the page or, on a small screen, over all of it and modal. */
export function showPanel(dialog: HTMLDialogElement, announcer: Element, signal: AbortSignal): void {
  const root = dialog.getRootNode() as ShadowRoot;
  const small = matchMedia(SMALL_SCREEN);
  const hide = (): void => {
    dialog.close();
    if (announcer.parentNode !== root) root.prepend(announcer);
  };
  const show = (): void => {
    if (small.matches) {
      dialog.showModal();
      // The browser picks the first button, which would start a new chat at a stray Enter.
      dialog.querySelector<HTMLElement>('.close')!.focus();
      // Outside a modal dialog it would be inert, and silent.
      dialog.prepend(announcer);
    } else {
      // `show()` would take the focus, even as the page loads.
      dialog.open = true;
    }
  };
  const refit = (): void => {
    const focused = focusedIn(root);
    hide();
    show();
    focused?.focus({ preventScroll: true });
  };
  small.addEventListener('change', refit, { signal });
  signal.addEventListener('abort', hide);
  followVisibleArea(dialog, signal);
  show();
}

/** The element that has the focus, however deep in shadow roots. */
export function focusedIn({ activeElement }: DocumentOrShadowRoot): HTMLElement | null {
  const inner = activeElement?.shadowRoot ? focusedIn(activeElement.shadowRoot) : null;
  return inner ?? (activeElement as HTMLElement | null);
}
