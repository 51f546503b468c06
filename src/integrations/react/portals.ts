import {
  createElement,
  PureComponent,
  Suspense,
  useSyncExternalStore,
  type ComponentType,
  type ReactNode,
} from 'react';
import { createPortal } from 'react-dom';
import { componentFor, type Drawing, type Drawings } from '../binding/drawings.js';
import type { Props } from '../binding/element-binding.js';

type Render = (props: object) => ReactNode;

/** Calls a function component as its own body, so that the hooks belong to a type that never changes. */
const Inline = ({ render, props }: { render: Render; props: object }): ReactNode => render(props);

/**
 * A function written inline is a new type on every render, and React would drop its state each time. The same source
 * means the same hooks, so only other source starts afresh.
 */
function draw(component: ComponentType, props: object): ReactNode {
  const isFunction = typeof component === 'function' && !component.prototype?.isReactComponent;
  return isFunction
    ? createElement(Inline, { key: String(component), render: component as Render, props })
    : createElement(component, props);
}

interface PortalProps {
  drawing: Drawing;
  component?: ComponentType;
}

interface PortalState {
  drawing?: Drawing;
  failed: boolean;
}

/** Renderers read what a model wrote. One that throws must not take the app down, and the next value gets a new try. */
class Portal extends PureComponent<PortalProps, PortalState> {
  override state: PortalState = { failed: false };

  static getDerivedStateFromError(): PortalState {
    return { failed: true };
  }

  static getDerivedStateFromProps({ drawing }: PortalProps, state: PortalState): PortalState | null {
    return drawing === state.drawing ? null : { drawing, failed: false };
  }

  override render(): ReactNode {
    const { drawing, component } = this.props;
    if (this.state.failed || !component) return null;
    return createPortal(createElement(Suspense, null, draw(component, drawing.props)), drawing.container);
  }
}

/** Fills each container that the element has opened. Only this part of the tree renders when a call changes. */
export function Portals({ drawings, properties }: { drawings: Drawings; properties: Props }): ReactNode {
  return useSyncExternalStore(drawings.subscribe, drawings.getSnapshot, drawings.getSnapshot).map((drawing) =>
    createElement(Portal, { key: drawing.key, drawing, component: componentFor(drawing, properties) as ComponentType }),
  );
}
