import { html, render } from 'lit';

export interface Confirmation {
  readonly title: string;
  /** What will happen. */
  readonly detail: string;
  readonly confirmLabel: string;
}

const CONFIRMED = 'confirmed';

/** Asks in a modal dialog, and resolves to whether the visitor agreed. The focus starts on the cancel button. */
export function askToConfirm(parent: ParentNode, confirmation: Confirmation, cancelLabel: string): Promise<boolean> {
  const container = parent.appendChild(document.createElement('div'));
  return new Promise((resolve) => {
    const onClose = (): void => {
      container.remove();
      resolve(dialog.returnValue === CONFIRMED);
    };
    const onConfirm = ({ detail: clickCount }: MouseEvent): void => {
      // A double click on the button that opened the dialog must not confirm it.
      if (clickCount <= 1) dialog.close(CONFIRMED);
    };
    render(
      html`<dialog
        role="alertdialog"
        aria-labelledby="question"
        aria-describedby="detail"
        @close=${onClose}
        @keydown=${(event: Event) => event.stopPropagation()}
      >
        <h3 id="question">${confirmation.title}</h3>
        <p id="detail">${confirmation.detail}</p>
        <div class="buttons">
          <button @click=${() => dialog.close()}>${cancelLabel}</button>
          <button class="danger" @click=${onConfirm}>${confirmation.confirmLabel}</button>
        </div>
      </dialog>`,
      container,
    );
    const dialog = container.querySelector('dialog')!;
    dialog.showModal();
  });
}
