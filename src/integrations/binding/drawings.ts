import type { ToolPart } from '../../core/model.js';
import type { FenceRenderer, Renderer } from '../../elements/base/context.js';
import type { Props } from './element-binding.js';

/** What a component gets, for each property that is a table of renderers. */
export interface RendererProps {
  toolRenderers: { call: ToolPart };
  fenceRenderers: Parameters<FenceRenderer>[1];
}

export type ToolRendererProps = RendererProps['toolRenderers'];
export type FenceRendererProps = RendererProps['fenceRenderers'];

type Table = keyof RendererProps;

const TABLES: readonly Table[] = ['toolRenderers', 'fenceRenderers'];

/** A place where the element wants one of the app's components. */
export interface Drawing {
  readonly key: number;
  readonly container: HTMLElement;
  readonly table: Table;
  readonly name: string;
  readonly props: object;
}

/** The app's component for a drawing, as its props are now. */
export const componentFor = ({ table, name }: Drawing, properties: Props): unknown =>
  (properties[table] as Props | undefined)?.[name];

/**
 * Gives an element renderers that draw nothing, and only list the containers that they were handed. The framework
 * then fills those from inside the app's own tree.
 */
export class Drawings {
  #drawings: readonly Drawing[] = [];
  #count = 0;
  readonly #subscribers = new Set<() => void>();
  readonly #tables = new Map<Table, { names: string; renderers: Props }>();

  readonly getSnapshot = (): readonly Drawing[] => this.#drawings;

  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  };

  /** `properties` with renderers in place of components. A table keeps its identity until its names change. */
  withRenderers(properties: Props): Props {
    const replaced = { ...properties };
    for (const table of TABLES) {
      if (!properties[table]) continue;
      const used = Object.entries(properties[table]).flatMap(([name, component]) => (component ? name : []));
      const names = JSON.stringify(used);
      if (this.#tables.get(table)?.names !== names) {
        const renderers = Object.fromEntries(used.map((name) => [name, this.#renderer(table, name)]));
        this.#tables.set(table, { names, renderers });
      }
      replaced[table] = this.#tables.get(table)!.renderers;
    }
    return replaced;
  }

  #renderer(table: Table, name: string): Renderer<object> {
    return (container, first) => {
      const key = this.#count++;
      const drawing = (value: object): Drawing => {
        return { key, container, table, name, props: table === 'toolRenderers' ? { call: value } : value };
      };
      this.#publish([...this.#drawings, drawing(first)]);
      return {
        update: (value) => this.#publish(this.#drawings.map((other) => (other.key === key ? drawing(value) : other))),
        destroy: () => this.#publish(this.#drawings.filter((other) => other.key !== key)),
      };
    };
  }

  #publish(drawings: readonly Drawing[]): void {
    this.#drawings = drawings;
    for (const subscriber of this.#subscribers) subscriber();
  }
}
