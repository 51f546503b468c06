import type { ReactiveElement } from 'lit';

export type Props = Record<string, unknown>;

export type ElementClass = Pick<typeof ReactiveElement, 'elementProperties'>;

/**
 * Server-rendered markup comes alive before it is hydrated. These would have it connect or read storage without its
 * `headers`, `controller` and the like, so they are set together with those.
 */
const STARTS_WORK = new Set(['endpoint', 'storageKey', 'conversation']);

/** Marks an element that does not have its properties yet, for `reserve.css`. */
const PENDING = 'data-wf-pending';

/** Sorts a component's props into the element's properties, and what markup can carry. A prop may be both. */
export function sortProps({ elementProperties }: ElementClass, props: Props): { markup: Props; properties: Props } {
  const markup: Props = { [PENDING]: '' };
  const properties: Props = {};
  for (const [name, value] of Object.entries(props)) {
    const declared = elementProperties.get(name);
    if (value === undefined) continue;
    (declared ? properties : markup)[name] = value;
    if (!declared || declared.attribute === false || STARTS_WORK.has(name)) continue;
    if (value !== false && typeof value !== 'object') {
      markup[typeof declared.attribute === 'string' ? declared.attribute : name] = value;
    }
  }
  return { markup, properties };
}

/** Returns a function that sets the properties that changed since its last call, and resets those that are gone. */
export function propertySetter(): (element: HTMLElement, properties: Props) => void {
  const defaults: Props = {};
  let previous: Props = {};
  return (element, properties) => {
    for (const name of Object.keys({ ...previous, ...properties })) {
      const value = properties[name];
      if (value === previous[name]) continue;
      // The element's first id is no default to return to: without the prop, the conversation on show stays.
      if (name === 'conversation') defaults[name] = undefined;
      if (!(name in defaults)) {
        // A value that is there already came with the markup.
        const found = Reflect.get(element, name);
        defaults[name] = found === value ? undefined : found;
      }
      Reflect.set(element, name, value ?? defaults[name]);
    }
    previous = properties;
    element.removeAttribute(PENDING);
  };
}
