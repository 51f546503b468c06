/** A small virtual DOM: descriptions of elements, and the patching that applies them while keeping every node it can. */

/** An attribute that is `false`, `null` or `undefined` is left out. */
export type Attributes = Readonly<Record<string, string | number | false | null | undefined>>;

/** Gives an element's children, or nothing if it has filled the element itself. It runs only if they are needed. */
export type Fill = (element: HTMLElement) => Child[] | void;

/** The description of an element. */
export interface Shape {
  readonly tag: string;
  readonly attributes: Attributes;
  readonly children: Child[] | Fill;
  /** All that the element is made from. While these values stay the same, it is skipped. */
  readonly key?: readonly unknown[];
}

export type Child = Shape | string;

export function shape(tag: string, attributes: Attributes, children: Child[] | Fill = [], key?: unknown[]): Shape {
  return { tag, attributes, children, key };
}

/** What an element was last drawn from. */
interface Drawn {
  /** Its tag and class. An element is reused only for a shape of its own kind. */
  readonly kind: string;
  attributes?: Attributes;
  /** Unset until all its children are drawn. */
  key?: readonly unknown[];
  generation?: number;
  definitionsKey?: string;
}

/** What one pass may draw, in characters of source. Layout follows in the same frame, and costs more than we do. */
const PASS_BUDGET = 40_000;
const ELEMENT_COST = 25;
/** A closing bracket with no address after it may refer to a link or footnote definition. */
const POSSIBLE_REFERENCE = /\](?!\()/;

const drawnNodes = new WeakMap<Node, Drawn>();

export class Patcher {
  /** Stands for the link and footnote definitions. Changing it draws again whatever may refer to one. */
  definitionsKey = '';
  /** Keys from an earlier generation no longer count. */
  #generation = 0;
  #spent = 0;
  /** A pass must finish one keyed element before it may stop, or the next would get no further. */
  #hasProgressed = false;

  /** Makes the next pass look at every element, whatever its key. */
  invalidate(): void {
    this.#generation++;
  }

  spend(cost: number): void {
    this.#spent += cost;
  }

  /** Returns false if the budget ran out. The next pass then carries on where this one stopped. */
  pass(root: Node, children: Child[]): boolean {
    this.#spent = 0;
    this.#hasProgressed = false;
    return this.#patchChildren(root, children);
  }

  #patchChildren(parent: Node, children: Child[]): boolean {
    let existing = parent.firstChild;
    for (const child of mergeText(children)) {
      const node =
        typeof child === 'string' ? placeText(parent, existing, child) : this.#place(parent, existing, child);
      if (!node) return false;
      existing = node.nextSibling;
    }
    if (existing) removeFrom(existing);
    return true;
  }

  /** Draws `child` in the place of `existing`, reusing that if it can. Returns null if the budget ran out. */
  #place(parent: Node, existing: ChildNode | null, child: Shape): ChildNode | null {
    const kind = `${child.tag}.${child.attributes.class}`;
    const drawn = existing && drawnNodes.get(existing);
    const isReusable = drawn?.kind === kind;
    if (isReusable && this.#isCurrent(drawn, child)) return existing;

    const isOverBudget = this.#hasProgressed && this.#spent > PASS_BUDGET;
    if (child.key && isOverBudget) return null;

    const element = isReusable ? (existing as HTMLElement) : document.createElement(child.tag);
    if (!isReusable) {
      drawnNodes.set(element, { kind });
      replaceOrAppend(parent, existing, element);
    }
    return this.#patchElement(element, child) ? element : null;
  }

  #isCurrent(drawn: Drawn, { key }: Shape): boolean {
    if (!key || drawn.generation !== this.#generation || !isSameKey(key, drawn.key)) return false;
    if (drawn.definitionsKey !== this.definitionsKey && POSSIBLE_REFERENCE.test(key.join())) return false;
    // So that its source is not searched again until the definitions change once more.
    drawn.definitionsKey = this.definitionsKey;
    return true;
  }

  #patchElement(element: HTMLElement, { attributes, children, key }: Shape): boolean {
    const drawn = drawnNodes.get(element)!;
    patchAttributes(element, drawn.attributes, attributes);
    drawn.attributes = attributes;
    drawn.key = undefined;
    this.spend(ELEMENT_COST);

    const content = typeof children === 'function' ? children(element) : children;
    if (content && !this.#patchChildren(element, content)) return false;

    drawn.key = key;
    drawn.generation = this.#generation;
    drawn.definitionsKey = this.definitionsKey;
    if (key) this.#hasProgressed = true;
    return true;
  }
}

function isSameKey(key: readonly unknown[], other: readonly unknown[] | undefined): boolean {
  return key.length === other?.length && key.every((value, i) => value === other[i]);
}

/** Joins neighbouring strings and drops empty ones, so that each stretch of text is one node. */
function mergeText(children: Child[]): Child[] {
  const merged: Child[] = [];
  let text = '';
  for (const child of children) {
    if (typeof child === 'string') {
      text += child;
      continue;
    }
    if (text) merged.push(text);
    merged.push(child);
    text = '';
  }
  if (text) merged.push(text);
  return merged;
}

function patchAttributes(element: Element, before: Attributes | undefined, after: Attributes): void {
  if (JSON.stringify(before) === JSON.stringify(after)) return;
  // All are set anew, so that their order does not depend on how the text arrived.
  for (const name in before) element.removeAttribute(name);
  for (const [name, value] of Object.entries(after)) {
    if (value !== false && value != null) element.setAttribute(name, `${value}`);
  }
}

function placeText(parent: Node, existing: ChildNode | null, text: string): Text {
  if (existing instanceof Text) {
    patchText(existing, text);
    return existing;
  }
  const node = new Text(text);
  replaceOrAppend(parent, existing, node);
  return node;
}

/** Rewrites only what follows the common prefix, so that a selection in that prefix stays. */
function patchText(node: Text, text: string): void {
  const { data } = node;
  if (data === text) return;
  let prefixLength = 0;
  while (data[prefixLength] === text[prefixLength]) prefixLength++;
  node.replaceData(prefixLength, data.length, text.slice(prefixLength));
}

function replaceOrAppend(parent: Node, existing: ChildNode | null, node: Node): void {
  if (existing) existing.replaceWith(node);
  else parent.appendChild(node);
}

/** Removes `first` and every sibling after it. */
function removeFrom(first: ChildNode): void {
  while (first.nextSibling) first.parentNode!.lastChild!.remove();
  first.remove();
}
