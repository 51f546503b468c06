import type { ReactiveController } from 'lit';
import type { ChatController } from '../../core/controller.js';
import { openPortal, type Portal } from '../../elements/base/portal.js';
import type { WfProvider } from '../../elements/provider/provider.js';
import type { PanelEntry } from '../panels/catalog.js';

export interface HostPanelPortalOptions {
  getOpenPanel(): PanelEntry | undefined;
  /** Called with what the panel's `render` threw. */
  onError(error: unknown): void;
}

/** Calls the `render` of a host page's panel when it opens, and its `destroy` when it closes. */
export class HostPanelPortal implements ReactiveController {
  #mounted?: { readonly id: string; readonly controller: ChatController };
  #portal?: Portal<ChatController>;

  constructor(
    private readonly host: WfProvider,
    private readonly options: HostPanelPortalOptions,
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    const panel = this.options.getOpenPanel();
    const controller = this.host.chat;
    if (!panel?.render || !this.host.isConnected) {
      this.#unmount();
      return;
    }
    // `render` itself is not compared, since frameworks make a new function on every render.
    if (panel.id === this.#mounted?.id && controller === this.#mounted.controller) return;
    this.#unmount();
    this.#mounted = { id: panel.id, controller };
    try {
      const slot = this.host.renderRoot.querySelector<HTMLSlotElement>('.host-panel')!;
      this.#portal = openPortal(slot, panel.render, controller);
    } catch (error) {
      this.options.onError(error);
    }
  }

  hostDisconnected(): void {
    this.#unmount();
  }

  #unmount(): void {
    const portal = this.#portal;
    this.#mounted = undefined;
    this.#portal = undefined;
    portal?.destroy();
  }
}
