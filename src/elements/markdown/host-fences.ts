import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Fence } from '../../markdown/context.js';
import { shape, type Shape } from '../../markdown/patch.js';
import type { FenceRenderer, Settings } from '../base/context.js';
import { lookUp, openPortal, type Portal } from '../base/portal.js';

export interface HostFencesOptions {
  /** What the Markdown is drawn in. */
  readonly root: Element;
  renderers(): Settings['fenceRenderers'];
  /** A renderer threw, so its fence must be drawn again, as a code block. */
  onFailure(): void;
}

interface Mount {
  fence: Fence;
  portal?: Portal<Fence>;
  /** What the host's renderer was last given. */
  shownFence?: Fence;
}

/** Keeps the host's own drawings of fences in step with the slots that stand for them in the text. */
export class HostFences implements ReactiveController {
  readonly #options: HostFencesOptions;
  readonly #mounts = new Map<HTMLSlotElement, Mount>();
  /** The fences that a renderer threw on. */
  readonly #failures: Fence[] = [];

  constructor(element: ReactiveControllerHost, options: HostFencesOptions) {
    this.#options = options;
    element.addController(this);
  }

  /** A slot for the host's drawing of `fence`. Undefined if the host has no renderer for it, or that threw. */
  draw(fence: Fence): Shape | undefined {
    if (!this.#rendererFor(fence) || this.#failures.some((failed) => wouldFailAgain(fence, failed))) return undefined;
    const fill = (element: HTMLElement): void => {
      const slot = element as HTMLSlotElement;
      const mount = this.#mounts.get(slot);
      if (mount) mount.fence = fence;
      else this.#mounts.set(slot, { fence });
    };
    // The class tells slots apart, so that another language gets a new one.
    const slot = shape('slot', { class: `fence-${fence.language}` }, fill);
    return shape('div', { class: 'fence', part: 'fence' }, [slot]);
  }

  hostUpdated(): void {
    for (const [slot, mount] of this.#mounts) {
      if (!this.#options.root.contains(slot)) {
        this.#mounts.delete(slot);
        closePortal(mount);
      } else if (slot.isConnected) {
        this.#show(slot, mount);
      }
    }
  }

  hostDisconnected(): void {
    this.#mounts.forEach(closePortal);
  }

  #rendererFor({ language }: Fence): FenceRenderer | undefined {
    return lookUp(this.#options.renderers(), language);
  }

  #show(slot: HTMLSlotElement, mount: Mount): void {
    const { fence, shownFence } = mount;
    const value = { ...fence, code: codeWithoutLastNewline(fence) };
    const hasChanged = fence.code !== shownFence?.code || fence.streaming !== shownFence.streaming;
    try {
      if (!mount.portal) mount.portal = openPortal(slot, this.#rendererFor(fence)!, value);
      else if (hasChanged) mount.portal.update(value);
      mount.shownFence = fence;
    } catch (error) {
      console.error(error);
      this.#failures.push(fence);
      this.#options.onFailure();
    }
  }
}

const codeWithoutLastNewline = ({ code }: Fence): string => code.slice(0, -1);

/** A fence that failed while it was unfinished gets another try when it closes, and not before. */
function wouldFailAgain(fence: Fence, failed: Fence): boolean {
  if (fence.language !== failed.language) return false;
  if (!failed.streaming) return fence.code === failed.code;
  return fence.streaming && fence.code.startsWith(codeWithoutLastNewline(failed));
}

function closePortal(mount: Mount): void {
  try {
    mount.portal?.destroy();
  } catch (error) {
    console.error(error);
  }
  mount.portal = undefined;
}
