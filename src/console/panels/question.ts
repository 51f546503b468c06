import { html, render } from 'lit';

export interface Question {
  readonly title: string;
  /** What will happen. */
  readonly detail: string;
  /** The word on the button that goes ahead. */
  readonly verb: string;
}

/** Asks in a modal dialog, and resolves to whether the visitor said yes. The focus starts on `cancel`. */
export function ask(parent: ParentNode, { title, detail, verb }: Question, cancel: string): Promise<boolean> {
  const box = parent.appendChild(document.createElement('div'));
  return new Promise((resolve) => {
    const onClose = (): void => {
      box.remove();
      resolve(dialog.returnValue === 'yes');
    };
    // The second half of a double click on the button that asked is not an answer.
    const agree = ({ detail: clicks }: MouseEvent): unknown => clicks > 1 || dialog.close('yes');
    render(
      html`<dialog
        role="alertdialog"
        aria-labelledby="question"
        aria-describedby="detail"
        @close=${onClose}
        @keydown=${(event: Event) => event.stopPropagation()}
      >
        <h3 id="question">${title}</h3>
        <p id="detail">${detail}</p>
        <div class="buttons">
          <button @click=${() => dialog.close()}>${cancel}</button>
          <button class="danger" @click=${agree}>${verb}</button>
        </div>
      </dialog>`,
      box,
    );
    const dialog = box.querySelector('dialog')!;
    dialog.showModal();
  });
}
