import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import type { ChatSignals } from '../../core/signals.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { launcherLabels } from '../../i18n/en/launcher.js';
import { CLOSE, icon } from '../../theme/icon.js';
import type { WfElement } from '../base/element.js';
import { isComposing } from '../base/keys.js';
import { BUBBLE, buttonStyles, raiseToTopLayer, STAND_IN } from './button.js';
import { focusedIn, showPanel } from './panel.js';
import { saveOpen, wasOpen } from './saved-open.js';
import { panelStyles } from './styles.js';

export const styles = [buttonStyles, panelStyles];

const CHEVRON_DOWN = 'M6 9.5l6 6 6-6';

/** The element that a launcher draws in. */
export interface LauncherHost extends WfElement {
  open: boolean;
  readonly heading?: string;
  readonly storageKey?: string;
}

/** A floating button, and a panel around the chat that follows the host's `open`. */
export class Launcher implements ReactiveController {
  #unread = false;
  #announcedOpen = false;
  /** Set while the panel shows. Aborting it hides the panel. */
  #showing?: AbortController;
  /** A panel that is open as the page loads leaves the focus alone. */
  #mayTakeFocus = false;
  #opener?: HTMLElement | null;
  /** The storage key whose saved `open` has been applied. */
  #restoredFor?: string;

  constructor(private readonly host: LauncherHost) {
    host.addController(this);
    for (const type of ['wf-done', 'wf-approval', 'wf-error']) host.addEventListener(type, this.#onNews);
    host.addEventListener('wf-conversation', () => this.#setUnread(false));
    // The loader has done the restoring, and the visitor may have clicked since.
    if (this.#standIn) this.#restoredFor = host.storageKey;
    this.#mayTakeFocus = !!this.#standIn?.shadowRoot?.activeElement;
    this.#restore();
  }

  /** `chat` draws the chat, with a control of ours at the end of its header. */
  render(chat: (control: unknown) => unknown): TemplateResult {
    const { host } = this;
    const labels = host.strings(launcherLabels);
    const unread = this.#unread && !host.open;
    const close = html`<button class="icon close" aria-label=${labels.closeChat} @click=${this.#close}>
      ${icon(CLOSE)}
    </button>`;
    return html`<div class="dock" popover="manual" @keydown=${this.#onKey}>
      <button
        class="launcher"
        part="launcher"
        aria-label=${host.open ? labels.closeChat : labels.openChat}
        aria-expanded=${host.open}
        aria-describedby=${unread ? 'unread' : nothing}
        @click=${this.#toggle}
      >
        ${icon(host.open ? CHEVRON_DOWN : BUBBLE)}
        <span id="unread" class="unread" part="unread" ?hidden=${!unread}>
          <span class="unseen">${labels.unread}</span>
        </span>
      </button>
      <dialog class="panel" part="panel" aria-label=${host.heading ?? host.strings(chatLabels).title} @close=${this.#onClose}>
        ${chat(close)}
      </dialog>
    </div>`;
  }

  hostUpdate(): void {
    this.#restore();
  }

  hostUpdated(): void {
    const { host } = this;
    const dock = this.#find('.dock');
    if (!dock || !host.isConnected) return this.#hide();
    raiseToTopLayer(dock);
    if (this.#standIn && this.#mayTakeFocus) this.#find('.launcher')!.focus();
    this.#standIn?.remove();
    if (host.open && !this.#showing) this.#show();
    if (!host.open && this.#showing) this.#hideAndReturnFocus();
    this.#mayTakeFocus = true;
    if (host.open !== this.#announcedOpen) this.#announceToggle();
  }

  /** Leaving the page takes an element out of the top layer. If it is only being moved, it shows again. */
  hostDisconnected(): void {
    this.#hide();
    this.#mayTakeFocus = false;
  }

  get #standIn(): Element | null {
    return this.host.querySelector(`[slot=${STAND_IN}]`);
  }

  #find<T extends HTMLElement>(selector: string): T | null {
    return this.host.renderRoot.querySelector<T>(selector);
  }

  /** A host may learn its visitor's key late. */
  #restore(): void {
    const { host } = this;
    if (host.storageKey === this.#restoredFor) return;
    this.#restoredFor = host.storageKey;
    if (this.#showing) return saveOpen(host.storageKey, host.open);
    const open = wasOpen(host.storageKey) ?? host.open;
    if (open !== host.open) this.#mayTakeFocus = false;
    host.open = open;
  }

  #announceToggle(): void {
    const { open, storageKey } = this.host;
    this.#announcedOpen = open;
    saveOpen(storageKey, open);
    this.host.emit('wf-toggle', { open });
  }

  #show(): void {
    this.#unread = false;
    this.#opener = this.#mayTakeFocus ? focusedIn(document) : null;
    this.#showing = new AbortController();
    showPanel(this.#find('.panel')!, this.#find('[aria-live]')!, this.#showing.signal);
    const composer = this.host.renderRoot.querySelector('wf-composer')!;
    if (this.#mayTakeFocus) composer.updateComplete.then(() => composer.focus());
  }

  #hide(): void {
    this.#showing?.abort();
    this.#showing = undefined;
  }

  #hideAndReturnFocus(): void {
    // A panel that the browser has closed has lost the focus already.
    const hadFocus = this.#find('.panel:is(:focus-within, :not([open]))');
    this.#hide();
    if (!hadFocus) return;
    // The button first, in case the opener is gone or cannot take the focus.
    for (const target of [this.#find('.launcher'), this.#opener]) target?.focus({ preventScroll: true });
  }

  readonly #toggle = (): void => {
    this.host.open = !this.host.open;
  };

  readonly #close = (): void => {
    this.host.open = false;
  };

  /** The browser closes a modal panel by itself, as on Android's Back. */
  readonly #onClose = ({ target }: Event): void => {
    if (this.#showing && !(target as HTMLDialogElement).open) this.#close();
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    const isUnhandledEscape = event.key === 'Escape' && !event.defaultPrevented && !isComposing(event);
    if (!isUnhandledEscape || !this.host.open) return;
    event.preventDefault();
    event.stopPropagation();
    this.#close();
  };

  readonly #onNews = (event: Event): void => {
    const { message } = (event as CustomEvent<Partial<ChatSignals['done']>>).detail;
    if (this.host.open || message?.status === 'stopped') return;
    this.#setUnread(true);
  };

  #setUnread(isUnread: boolean): void {
    this.#unread = isUnread;
    this.host.requestUpdate();
  }
}
