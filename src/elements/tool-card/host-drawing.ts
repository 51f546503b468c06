import { noChange } from 'lit';
import { AsyncDirective, directive, type ElementPart } from 'lit/async-directive.js';
import type { ToolPart } from '../../core/model.js';
import type { ToolRenderer } from '../base/context.js';
import { openPortal, type Portal } from '../base/portal.js';

class HostDrawing extends AsyncDirective {
  #slot?: HTMLSlotElement;
  #renderer?: ToolRenderer;
  #call?: ToolPart;
  #drawn?: ToolPart;
  #portal?: Portal<ToolPart>;

  render(renderer: ToolRenderer, call: ToolPart): unknown {
    this.#renderer = renderer;
    this.#call = call;
    this.reconnected();
    return noChange;
  }

  override update(part: ElementPart, [renderer, call]: [ToolRenderer, ToolPart]): unknown {
    this.#slot = part.element as HTMLSlotElement;
    return this.render(renderer, call);
  }

  /** The slot is in its shadow root only once the render is over. */
  protected override reconnected(): void {
    queueMicrotask(() => {
      if (this.isConnected) this.#draw(this.#call!);
    });
  }

  protected override disconnected(): void {
    this.#portal?.destroy();
    this.#portal = undefined;
    this.#drawn = undefined;
  }

  /** A new function alone does not redraw, since frameworks make one on every render. */
  #draw(call: ToolPart): void {
    if (call === this.#drawn) return;
    if (call.id !== this.#drawn?.id) this.disconnected();
    this.#drawn = call;
    try {
      if (this.#portal) this.#portal.update(call);
      else this.#portal = openPortal(this.#slot!, this.#renderer!, call);
    } catch (error) {
      // The card around it still shows the call.
      console.error(error);
    }
  }
}

/** Goes on a `<slot>`, and shows there what the host's renderer draws of a call. */
export const hostDrawing = directive(HostDrawing);
