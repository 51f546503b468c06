import type { ReactiveElement } from 'lit';

export type Props = Record<string, unknown>;

export type ElementClass = Pick<typeof ReactiveElement, 'elementProperties'>;

/**
 * Server-rendered markup comes alive before it is hydrated. These would have it connect or read storage without its
 * `headers`, `controller` and the like, so they are set together with those.
 */
const STARTS_WORK = new Set(['endpoint', 'storageKey']);

/** Sorts a component's props into what markup can carry, and what has to be set on the element. */
export function sortProps({ elementProperties }: ElementClass, props: Props): { markup: Props; properties: Props } {
  const markup: Props = {};
  const properties: Props = {};
  for (const [name, value] of Object.entries(props)) {
    const declared = elementProperties.get(name);
    if (value === undefined) continue;
    if (!declared) markup[name] = value;
    else if (declared.attribute === false || typeof value === 'object' || STARTS_WORK.has(name)) {
      properties[name] = value;
    } else if (value !== false) markup[typeof declared.attribute === 'string' ? declared.attribute : name] = value;
  }
  return { markup, properties };
}

/** Returns a function that sets the properties that changed since its last call, and resets those that are gone. */
export function propertySetter(): (element: HTMLElement, properties: Props) => void {
  const defaults: Props = {};
  let previous: Props = {};
  return (element, properties) => {
    for (const name of Object.keys({ ...previous, ...properties })) {
      if (!(name in defaults)) defaults[name] = Reflect.get(element, name);
      if (properties[name] !== previous[name]) Reflect.set(element, name, properties[name] ?? defaults[name]);
    }
    previous = properties;
  };
}
