import type { WfElement } from '../base/element.js';

/** What a row needs of the list that it is in. */
export interface ListHost extends WfElement {
  /** Shows another version in place of the row that holds `button`, which the visitor has pressed. */
  switchVersion(id: string, button: HTMLButtonElement): void;
}

export async function focusAfterUpdate(list: WfElement, selector: string): Promise<void> {
  await list.updateComplete;
  list.renderRoot.querySelector<HTMLElement>(selector)?.focus();
}

/** For when the button that has the focus is about to go. */
export const focusLog = (list: WfElement): void => list.parentElement!.focus({ preventScroll: true });

export const rowSelector = (messageId: string): string => `[data-id="${CSS.escape(messageId)}"]`;
