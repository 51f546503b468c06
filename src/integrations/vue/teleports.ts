import {
  defineComponent,
  h,
  onScopeDispose,
  shallowRef,
  Teleport,
  type Component,
  type FunctionalComponent,
} from 'vue';
import { componentFor, type Drawing, type Drawings } from '../binding/drawings.js';
import type { Props } from '../binding/element-binding.js';

/** A function written inline is a new type on every render, and Vue would drop the state under it. So it is called. */
const Drawn: FunctionalComponent<{ drawing: Drawing; component?: Component }> = ({ drawing, component }, context) => {
  const { container, props } = drawing;
  const content =
    typeof component === 'function'
      ? (component as FunctionalComponent)(props, context)
      : component && h(component, props);
  return h(Teleport, { to: container }, [content]);
};
Drawn.props = ['drawing', 'component'];

/** Fills each container that the element has opened. Only this part of the tree renders when a call changes. */
export const Teleports = defineComponent(
  (props: { drawings: Drawings; properties: Props }) => {
    const { subscribe, getSnapshot } = props.drawings;
    const drawings = shallowRef(getSnapshot());
    const refresh = (): void => {
      drawings.value = getSnapshot();
    };
    onScopeDispose(subscribe(refresh));
    return () =>
      drawings.value.map((drawing) =>
        h(Drawn, { key: drawing.key, drawing, component: componentFor(drawing, props.properties) as Component }),
      );
  },
  { props: ['drawings', 'properties'] },
);
