import { html, nothing, type TemplateResult } from 'lit';
import { conversationLabels } from '../../i18n/en/conversations.js';
import { icon } from '../../theme/icon.js';
import type { WfElement } from '../base/element.js';
import { isComposing, isSubmit } from '../base/keys.js';
import { formatWhen } from './when.js';

export interface ConversationItem {
  readonly id: string;
  readonly title?: string;
  readonly updatedAt?: number;
}

export type ConversationAction = 'rename' | 'export' | 'delete';

/** What the rows need of their list. */
interface RowsHost extends WfElement {
  readonly current?: string;
  readonly actions: readonly ConversationAction[];
}

type Mode = 'menu' | 'rename' | 'delete';

const DOTS = 'M5 12h.01M12 12h.01M19 12h.01';

/** A list's rows. One at a time can be showing its menu, its name box or its question. */
export class Rows {
  readonly #host: RowsHost;
  #active?: { readonly id: string; readonly mode: Mode };

  constructor(host: RowsHost) {
    this.#host = host;
  }

  get #labels(): typeof conversationLabels {
    return this.#host.strings(conversationLabels);
  }

  render(item: ConversationItem): TemplateResult {
    const className = item.id === this.#host.current ? 'current' : nothing;
    return html`<li part="conversation" data-id=${item.id} class=${className}>${this.#content(item)}</li>`;
  }

  #content(item: ConversationItem): TemplateResult {
    const mode = this.#active?.id === item.id ? this.#active.mode : undefined;
    const title = item.title || this.#labels.untitledConversation;
    if (mode === 'rename') return this.#nameBox(item);
    if (mode === 'delete') return this.#question(item, title);
    return this.#summary(item, title, mode === 'menu');
  }

  #summary({ id, updatedAt }: ConversationItem, title: string, hasMenu: boolean): TemplateResult {
    const host = this.#host;
    return html`<button class="open ${host.actions.length ? 'beside-menu' : ''}" aria-current=${id === host.current || nothing} @click=${() => host.emit('wf-select', { id })}>
        <bdi class="title">${title}</bdi>
        ${updatedAt ? renderTime(new Date(updatedAt), host.settings.locale) : nothing}
      </button>
      <button
        class="icon dots"
        aria-label=${this.#labels.conversationActions(title)}
        aria-haspopup="menu"
        aria-expanded=${hasMenu}
        ?hidden=${!host.actions.length}
        @mousedown=${keepFocus}
        @click=${() => this.#show(id, hasMenu ? undefined : 'menu')}
      >
        ${icon(DOTS)}
      </button>
      ${hasMenu ? this.#menu(id, title) : nothing}`;
  }

  #menu(id: string, title: string): TemplateResult {
    const labels = this.#labels;
    const exportAs = (format: string) => () => {
      this.#show(id);
      this.#host.emit('wf-export', { id, format });
    };
    const choices = [
      ['rename', labels.renameConversation, () => this.#show(id, 'rename')],
      ['export', labels.exportMarkdown, exportAs('markdown')],
      ['export', labels.exportJson, exportAs('json')],
      ['delete', labels.deleteConversation, () => this.#show(id, 'delete')],
    ] as const;
    const onKey = (event: KeyboardEvent): void => {
      if (!this.#onEscape(event, id)) moveInMenu(event);
    };
    const onFocusOut = ({ currentTarget, relatedTarget }: FocusEvent): void => {
      if (!(currentTarget as Node).contains(relatedTarget as Node)) this.#leave(id, 'menu');
    };
    return html`<div
      role="menu"
      aria-label=${labels.conversationActions(title)}
      @mousedown=${keepFocus}
      @keydown=${onKey}
      @focusout=${onFocusOut}
    >
      ${choices
        .filter(([action]) => this.#host.actions.includes(action))
        .map(
          ([action, label, run]) =>
            html`<button role="menuitem" tabindex="-1" class=${action} @click=${run}>${label}</button>`,
        )}
    </div>`;
  }

  #nameBox({ id, title: before = '' }: ConversationItem): TemplateResult {
    const save = ({ target }: Event): void => {
      const title = (target as HTMLInputElement).value.trim();
      if (this.#leave(id, 'rename') && title && title !== before) this.#host.emit('wf-rename', { id, title });
    };
    const onKey = (event: KeyboardEvent): void => {
      if (this.#onEscape(event, id) || !isSubmit(event)) return;
      // Or the same press would click the button that takes the focus.
      event.preventDefault();
      save(event);
      this.#show(id);
    };
    // Switching to another window is no answer.
    const onBlur = (event: Event): void => {
      if (document.hasFocus()) save(event);
    };
    return html`<input
      class="field"
      dir="auto"
      maxlength="200"
      enterkeyhint="done"
      aria-label=${this.#labels.conversationName}
      value=${before}
      @keydown=${onKey}
      @blur=${onBlur}
    />`;
  }

  #question({ id }: ConversationItem, title: string): TemplateResult {
    const labels = this.#labels;
    const confirm = ({ detail: clicks }: MouseEvent): void => {
      // The second half of a double click on the menu is not an answer.
      if (clicks > 1) return;
      const row = this.#row(id);
      const neighbour = (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector('button');
      (neighbour ?? this.#host).focus();
      this.#leave(id, 'delete');
      this.#host.emit('wf-delete', { id });
    };
    return html`<div class="question" role="group" aria-labelledby="question" @keydown=${(event: KeyboardEvent) => this.#onEscape(event, id)}>
      <span id="question">${labels.confirmDeleteConversation(title)}</span>
      <button @click=${() => this.#show(id)}>${labels.keepConversation}</button>
      <button class="delete" @click=${confirm}>${labels.deleteConversation}</button>
    </div>`;
  }

  /** Escape undoes one step, so whatever holds the list must not hear it too. */
  #onEscape(event: KeyboardEvent, id: string): boolean {
    if (event.key !== 'Escape') return false;
    event.stopPropagation();
    if (isComposing(event)) return true;
    event.preventDefault();
    this.#show(id);
    return true;
  }

  /** Changes what a row shows, and takes the focus there. */
  async #show(id: string, mode?: Mode): Promise<void> {
    this.#active = mode && { id, mode };
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    const control = this.#row(id)?.querySelector<HTMLElement>(mode ? 'input, :scope > div button' : '.dots');
    control?.focus({ preventScroll: true });
    if (control instanceof HTMLInputElement) control.select();
    if (mode) control?.parentElement?.scrollIntoView({ block: 'nearest' });
  }

  /** Ends a mode and leaves the focus alone. Returns whether the row was still in it. */
  #leave(id: string, mode: Mode): boolean {
    if (this.#active?.id !== id || this.#active.mode !== mode) return false;
    this.#active = undefined;
    this.#host.requestUpdate();
    return true;
  }

  #row(id: string): Element | undefined {
    return [...this.#host.renderRoot.querySelectorAll('li')].find((row) => row.dataset.id === id);
  }
}

function renderTime(date: Date, locale: string | undefined): unknown {
  if (Number.isNaN(date.getTime())) return nothing;
  return html`<time class="muted" datetime=${date.toISOString()}>${formatWhen(date, locale)}</time>`;
}

/** A press must not move the focus: that would close the menu before the click lands. */
const keepFocus = (event: Event): void => event.preventDefault();

function moveInMenu(event: KeyboardEvent): void {
  const items = [...(event.currentTarget as Element).querySelectorAll('button')];
  const at = items.indexOf(event.target as HTMLButtonElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  items.at(to % items.length)!.focus();
}
