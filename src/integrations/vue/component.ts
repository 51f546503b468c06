import {
  defineComponent,
  h,
  onMounted,
  onUpdated,
  shallowRef,
  toRaw,
  type Component,
  type ComponentPublicInstance,
  type HTMLAttributes,
  type PublicProps,
  type Slot,
} from 'vue';
import { Drawings, type RendererProps } from '../binding/drawings.js';
import type { ElementApi } from '../binding/element-api.generated.js';
import { propertySetter, sortProps, type ElementClass, type Props } from '../binding/element-binding.js';
import type { ElementOf, ElementProps, Tag } from '../binding/props.js';
import { Teleports } from './teleports.js';

type OwnProps<T extends Tag> = ElementProps<T, { [Table in keyof RendererProps]: Component<RendererProps[Table]> }>;

export type VueComponent<T extends Tag> = new () => Omit<ComponentPublicInstance, '$props' | '$slots' | '$el'> & {
  $props: OwnProps<T> & Omit<HTMLAttributes, keyof OwnProps<T>> & PublicProps;
  $slots: { [Name in ElementApi[T]['slots'] | 'default']?: Slot };
  $el: ElementOf<T>;
};

/** The Vue component for an element. Listeners and other attributes fall through to it. */
export function component<T extends Tag>(tag: T, elementClass: ElementClass): VueComponent<T> {
  // Vue has to know the flags, so that a bare `launcher` means true.
  const declared = [...elementClass.elementProperties]
    .filter(([, { state }]) => !state)
    .map(([name, { type }]) => [name, type === Boolean ? { type, default: undefined } : null]);

  return defineComponent({
    name: `${tag}-component`,
    props: Object.fromEntries(declared),
    setup(props: Props, { slots }) {
      const element = shallowRef<HTMLElement>();
      const drawings = new Drawings();
      const setProperties = propertySetter();
      let properties: Props;
      const commit = (): void => setProperties(element.value!, drawings.withRenderers(properties));
      onMounted(commit);
      onUpdated(commit);

      return () => {
        // A proxy would hide a controller's private fields from its own methods.
        const raw = Object.fromEntries(Object.entries(props).map(([name, value]) => [name, toRaw(value)]));
        const sorted = sortProps(elementClass, raw);
        properties = sorted.properties;
        const named = Object.keys(slots).filter((name) => name !== 'default');
        return h(tag, { ...sorted.markup, ref: element }, [
          slots.default?.(),
          named.map((name) => h('div', { key: name, slot: name }, slots[name]!())),
          h(Teleports, { drawings, properties }),
        ]);
      };
    },
  }) as unknown as VueComponent<T>;
}
