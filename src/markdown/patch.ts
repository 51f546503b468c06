/** Descriptions of DOM, and the patching that makes the real thing match while keeping every node it can. */

export type Attributes = Readonly<Record<string, string | number | false | null | undefined>>;

/** Gives an element's children, or nothing if it has filled the element itself. */
export type Fill = (element: HTMLElement) => Child[] | void;

export interface Shape {
  readonly tag: string;
  readonly attributes: Attributes;
  readonly children: Child[] | Fill;
  /** All that the children are made from. While it stays the same they are not looked at. */
  readonly key?: readonly unknown[];
}

export type Child = Shape | string;

export const shape = (
  tag: string,
  attributes: Attributes,
  children: Shape['children'] = [],
  key?: unknown[],
): Shape => ({
  tag,
  attributes,
  children,
  key,
});

interface Drawn {
  readonly kind: string;
  attributes?: Attributes;
  key?: readonly unknown[];
  edition?: number;
  definitions?: string;
}

/** What one pass may draw, in characters of source. Layout follows in the same frame, and costs more than we do. */
const PASS_BUDGET = 40_000;
const ELEMENT_COST = 25;
const MAY_REFER = /\](?!\()/;

const drawn = new WeakMap<Node, Drawn>();

export class Patcher {
  /** Raising it draws everything again. */
  edition = 0;
  /** Stands for the link and footnote definitions. Changing it draws again whatever may refer to one. */
  definitions = '';
  /** The work done in this pass. */
  spent = 0;
  #advanced = false;

  /** Returns false if the budget ran out. The next pass then carries on where this one stopped. */
  pass(root: Node, children: Child[]): boolean {
    this.spent = 0;
    this.#advanced = false;
    return this.#patchChildren(root, children);
  }

  #patchChildren(parent: Node, children: Child[]): boolean {
    let next = parent.firstChild;
    const place = <T extends ChildNode>(fits: boolean, create: () => T): T => {
      const node = fits ? (next as T) : create();
      if (!next) parent.appendChild(node);
      else if (!fits) next.replaceWith(node);
      next = node.nextSibling;
      return node;
    };
    let text = '';
    for (const child of [...children, undefined]) {
      if (typeof child === 'string') {
        text += child;
        continue;
      }
      if (text) {
        const node = place(next instanceof Text, () => new Text());
        patchText(node, text);
      }
      text = '';
      if (!child) break;
      const kind = `${child.tag}.${child.attributes.class}`;
      const fits = !!next && drawn.get(next)?.kind === kind;
      const current = fits && this.#isCurrent(drawn.get(next!)!, child);
      if (child.key && !current && this.#advanced && this.spent > PASS_BUDGET) return false;
      const element = place(fits, () => document.createElement(child.tag));
      if (!fits) drawn.set(element, { kind });
      if (!current && !this.#patchElement(element, child)) return false;
    }
    while (next && parent.lastChild !== next) parent.lastChild!.remove();
    next?.remove();
    return true;
  }

  #isCurrent(last: Drawn, { key }: Shape): boolean {
    if (!key || last.edition !== this.edition || last.key?.length !== key.length) return false;
    if (key.some((value, i) => value !== last.key![i])) return false;
    if (last.definitions !== this.definitions && MAY_REFER.test(key.join())) return false;
    last.definitions = this.definitions;
    return true;
  }

  #patchElement(element: HTMLElement, { attributes, children, key }: Shape): boolean {
    const last = drawn.get(element)!;
    if (JSON.stringify(attributes) !== JSON.stringify(last.attributes)) {
      // All are set anew, so that their order does not depend on how the text arrived.
      for (const name in last.attributes) element.removeAttribute(name);
      for (const [name, value] of Object.entries(attributes)) {
        if (value !== false && value != null) element.setAttribute(name, `${value}`);
      }
    }
    last.attributes = attributes;
    last.key = undefined;
    this.spent += ELEMENT_COST;
    const content = typeof children === 'function' ? children(element) : children;
    if (content && !this.#patchChildren(element, content)) return false;
    Object.assign(last, { key, edition: this.edition, definitions: this.definitions });
    this.#advanced ||= !!key;
    return true;
  }
}

/** Rewrites only what follows the common start, so that a selection in that start stays. */
function patchText(node: Text, text: string): void {
  const { data } = node;
  if (data === text) return;
  let same = 0;
  while (data[same] === text[same]) same++;
  node.replaceData(same, data.length, text.slice(same));
}
