import { newId } from '../../core/state.js';
import type { Renderer } from './context.js';

export interface Portal<T> {
  update(value: T): void;
  destroy(): void;
}

/**
 * Shows what a host's renderer draws at `slot`, while its container stays in the host's own DOM, where the host's
 * CSS reaches it. Each of our shadow roots on the way out gets a slot that forwards it. Throws if the renderer does.
 */
export function openPortal<T>(slot: HTMLSlotElement, renderer: Renderer<T>, value: T): Portal<T> {
  const name = `wf-${newId()}`;
  slot.name = name;
  const container = Object.assign(document.createElement('div'), { slot: name });
  const added: Element[] = [container];
  let host = ownHost(slot)!;
  while (ownHost(host)) {
    added.push(host.appendChild(Object.assign(document.createElement('slot'), { name, slot: name })));
    host = ownHost(host)!;
  }
  host.append(container);
  const remove = (): void => added.forEach((element) => element.remove());
  try {
    const drawn = renderer(container, value);
    return {
      update: (next) => drawn?.update?.(next),
      destroy() {
        remove();
        drawn?.destroy?.();
      },
    };
  } catch (error) {
    remove();
    throw error;
  }
}

/** The element of ours in whose shadow root `node` is. */
function ownHost(node: Node): Element | undefined {
  const { host } = node.getRootNode() as Partial<ShadowRoot>;
  return host?.localName.startsWith('wf-') ? host : undefined;
}

/** A host's table is keyed by names that a model chose, so `constructor` must not find Object's. */
export const lookUp = <T>(table: Readonly<Record<string, T>> | undefined, name: string): T | undefined =>
  table && Object.hasOwn(table, name) ? table[name] : undefined;
