import type { RendererProps } from './drawings.js';
import type { ElementApi } from './element-api.generated.js';

export type Tag = keyof ElementApi;

export type ElementOf<T extends Tag> = ElementApi[T]['element'];

type Settable<T extends Tag> = Partial<ElementApi[T]['properties']>;

type Pascal<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Capitalize<Head>}${Pascal<Rest>}`
  : Capitalize<Name & string>;

type Listeners<Events> = { [Name in keyof Events as `on${Pascal<Name>}`]?: (event: Events[Name]) => void };

/** An element's properties, with a framework's `Components` as renderers, and `onWfDone` for `wf-done` and so on. */
export type ElementProps<T extends Tag, Components extends Record<keyof RendererProps, unknown>> = {
  [Name in keyof Settable<T>]: Name extends keyof RendererProps
    ? Readonly<Record<string, Components[Name] | undefined>>
    : Settable<T>[Name];
} & Listeners<ElementApi[T]['events']>;
