import { parseTree, type Node, type ParseError } from 'jsonc-parser';

export type { Node };

/** JSON's syntax tree, which knows where each value lies in the text. Undefined for anything but whole JSON. */
export function parseJson(text: string): Node | undefined {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { disallowComments: true });
    return errors.length ? undefined : tree;
  } catch {
    // Nested past the stack's depth.
    return undefined;
  }
}

export const sourceOf = (text: string, { offset, length }: Node): string => text.slice(offset, offset + length);

/** An object's members in order, repeated keys and all, or an array's items. */
export const entriesOf = ({ type, children = [] }: Node): [key: string, value: Node][] =>
  children.map((child, index) =>
    type === 'array' ? [`${index}`, child] : [child.children![0]!.value, child.children![1]!],
  );
