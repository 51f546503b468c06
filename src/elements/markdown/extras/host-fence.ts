import type { ReactiveController } from 'lit';
import type { Fence } from '../../../markdown/context.js';
import { h, type Shape } from '../../../markdown/patch.js';
import type { FenceRenderer } from '../../base/context.js';
import { lookUp, openPortal, type Portal } from '../../base/portal.js';
import type { MarkdownView } from '../view.js';

interface Mount {
  fence: Fence;
  portal?: Portal<Fence>;
  drawn?: Fence;
}

/** Keeps the host's drawings in step with the slots that one element's fences have. */
class HostFences implements ReactiveController {
  readonly #view: MarkdownView;
  readonly #mounts = new Map<HTMLSlotElement, Mount>();
  /** The fences that a renderer threw on. One that was unfinished gets another try when it closes. */
  readonly #failed: Fence[] = [];

  constructor(view: MarkdownView) {
    this.#view = view;
    view.element.addController(this);
  }

  draw(fence: Fence): Shape | undefined {
    const { code, language, streaming } = fence;
    const failed = this.#failed.some((other) =>
      other.language !== language
        ? false
        : other.streaming
          ? streaming && code.startsWith(other.code.slice(0, -1))
          : code === other.code,
    );
    if (failed || !this.#rendererFor(language)) return;
    const fill = (slot: HTMLElement): void => {
      const mount = this.#mounts.get(slot as HTMLSlotElement) ?? { fence };
      this.#mounts.set(slot as HTMLSlotElement, Object.assign(mount, { fence }));
    };
    // The class tells slots apart, so that another language gets a new one.
    return h('div', { class: 'fence', part: 'fence' }, [h('slot', { class: `fence-${language}` }, fill)]);
  }

  hostUpdated(): void {
    const { element, root } = this.#view;
    for (const [slot, mount] of this.#mounts) {
      if (root.contains(slot)) {
        if (element.isConnected) this.#show(slot, mount);
      } else {
        this.#mounts.delete(slot);
        close(mount);
      }
    }
  }

  hostDisconnected(): void {
    this.#mounts.forEach(close);
  }

  #rendererFor(language: string): FenceRenderer | undefined {
    return lookUp(this.#view.element.settings.fenceRenderers, language);
  }

  #show(slot: HTMLSlotElement, mount: Mount): void {
    const { fence, drawn } = mount;
    const value = { ...fence, code: fence.code.slice(0, -1) };
    try {
      if (!mount.portal) mount.portal = openPortal(slot, this.#rendererFor(fence.language)!, value);
      else if (fence.code !== drawn?.code || fence.streaming !== drawn.streaming) mount.portal.update(value);
      mount.drawn = fence;
    } catch (error) {
      console.error(error);
      this.#failed.push(fence);
      this.#view.redraw();
    }
  }
}

function close(mount: Mount): void {
  try {
    mount.portal?.destroy();
  } catch (error) {
    console.error(error);
  }
  mount.portal = undefined;
}

const byView = new WeakMap<MarkdownView, HostFences>();

/** A slot for the host's own drawing of `fence`, unless it has none or that threw. */
export function drawHostFence(view: MarkdownView, fence: Fence): Shape | undefined {
  if (!byView.has(view)) byView.set(view, new HostFences(view));
  return byView.get(view)!.draw(fence);
}
