import { LitElement, type CSSResultGroup, type PropertyValues } from 'lit';
import type { ChatController } from '../../core/controller.js';
import type { ChatState } from '../../core/state.js';
import { base } from '../../theme/base.js';
import type { Settings } from './context.js';
import { shieldTyping } from './keys.js';
import type { Lazy } from '../../platform/lazy.js';

/** Registers an element, unless another copy of the script already has. */
export const define =
  (tag: string) =>
  (element: CustomElementConstructor): void => {
    if (!customElements.get(tag)) customElements.define(tag, element);
  };

/** What the elements share: following a controller, strings, events, and code that loads later. */
export abstract class WfElement extends LitElement {
  static override styles: CSSResultGroup = base;

  /** @internal */
  abstract readonly chat?: ChatController;
  /** @internal */
  abstract readonly settings: Settings;

  #followed?: ChatController;
  #unsubscribe?: () => void;
  #watched: readonly unknown[] = [];
  readonly #awaited = new Set<Lazy<unknown>>();

  /** The values that this element draws from the state. It updates only when one of them changes. */
  protected watch?(state: ChatState): readonly unknown[];

  /**
   * An English table in the visitor's language, with the host's own strings over it.
   * @internal
   */
  strings<T extends object>(english: T): T {
    return this.settings.labels ? { ...english, ...this.settings.labels } : english;
  }

  /**
   * Returns false if a listener cancelled the event.
   * @internal
   */
  emit(name: `wf-${string}`, detail?: unknown, cancelable = false): boolean {
    return this.dispatchEvent(new CustomEvent(name, { detail, cancelable, bubbles: true, composed: true }));
  }

  /**
   * The module, if it is here. If not, it starts loading, and the element updates when it arrives or stalls.
   * @internal
   */
  use<T>(lazy: Lazy<T>): T | undefined {
    if (!lazy.module && !this.#awaited.has(lazy)) {
      this.#awaited.add(lazy);
      for (const change of [lazy.load(), lazy.settled()]) change.then(() => this.requestUpdate());
    }
    return lazy.module;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    shieldTyping(this.renderRoot);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#follow(undefined);
  }

  protected override update(changed: PropertyValues): void {
    this.#follow(this.isConnected && this.watch ? this.chat : undefined);
    if (this.#followed) this.#watched = this.watch!(this.#followed.getSnapshot());
    super.update(changed);
  }

  /** `updateComplete` also waits for code that is on its way. */
  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await Promise.all([...this.#awaited].map((lazy) => lazy.settled()));
    return super.getUpdateComplete();
  }

  #follow(chat: ChatController | undefined): void {
    if (chat === this.#followed) return;
    this.#followed = chat;
    this.#unsubscribe?.();
    this.#unsubscribe = chat?.subscribe(() => {
      const values = this.watch!(chat.getSnapshot());
      if (values.some((value, index) => value !== this.#watched[index])) this.requestUpdate();
    });
  }
}
