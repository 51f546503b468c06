import {
  createElement,
  forwardRef,
  useImperativeHandle,
  useRef,
  useState,
  type ComponentType,
  type ForwardRefExoticComponent,
  type HTMLAttributes,
  type RefAttributes,
} from 'react';
import { Drawings, type RendererProps } from '../binding/drawings.js';
import { propertySetter, sortProps, type ElementClass, type Props } from '../binding/element-binding.js';
import type { ElementOf, ElementProps, Tag } from '../binding/props.js';
import { Portals } from './portals.js';

type OwnProps<T extends Tag> = ElementProps<T, { [Table in keyof RendererProps]: ComponentType<RendererProps[Table]> }>;

export type ReactComponent<T extends Tag> = ForwardRefExoticComponent<
  OwnProps<T> & Omit<HTMLAttributes<ElementOf<T>>, keyof OwnProps<T>> & RefAttributes<ElementOf<T>>
>;

const isListener = (name: string): boolean => name.startsWith('onWf');

/** `onWfDone` gives `wf-done`. */
const eventOf = (name: string): string => name.replace(/[A-Z]/g, '-$&').toLowerCase().slice('on-'.length);

/** Returns a function that makes these the element's listeners, in place of those from its last call. */
function listenerSetter(): (element: HTMLElement, listeners: Props) => void {
  let latest: Props = {};
  const relay = (event: Event): void => {
    const name = Object.keys(latest).find((name) => eventOf(name) === event.type);
    if (name) (latest[name] as EventListener | undefined)?.(event);
  };
  return (element, listeners) => {
    latest = listeners;
    for (const name of Object.keys(listeners)) element.addEventListener(eventOf(name), relay);
  };
}

/** The React component for an element. */
export function component<T extends Tag>(tag: T, elementClass: ElementClass): ReactComponent<T> {
  const Component = forwardRef<HTMLElement, Props>(({ children, className, ...props }, forwardedRef) => {
    const element = useRef<HTMLElement | null>(null);
    const [{ drawings, setProperties, setListeners }] = useState(() => ({
      drawings: new Drawings(),
      setProperties: propertySetter(),
      setListeners: listenerSetter(),
    }));
    useImperativeHandle(forwardedRef, () => element.current!, []);

    const entries = Object.entries(props);
    const listeners = Object.fromEntries(entries.filter(([name]) => isListener(name)));
    const others = Object.fromEntries(entries.filter(([name]) => !isListener(name)));
    const { markup, properties } = sortProps(elementClass, others);

    // A new ref callback runs in every commit: before the element updates, and before the app's own effects.
    const ref = (current: HTMLElement | null): void => {
      if (!current) return;
      element.current = current;
      setListeners(current, listeners);
      setProperties(current, drawings.withRenderers(properties));
    };
    return createElement(
      tag,
      // An element that upgrades before hydration may have reflected attributes of its own by then.
      { ...markup, class: className, ref, suppressHydrationWarning: true },
      children as never,
      createElement(Portals, { drawings, properties }),
    );
  });
  Component.displayName = tag;
  return Component as unknown as ReactComponent<T>;
}
