import type { Message } from './model.js';

/** A message and its place in the conversation. Messages with the same parent are versions of each other. */
export interface TreeNode {
  readonly message: Message;
  readonly parentId?: string;
}

export type Tree = readonly TreeNode[];

/** A message of the branch on show, as it is exported: with its other versions and all that followed them. */
export interface ExportedMessage extends Message {
  readonly otherVersions?: Tree;
}

interface Index {
  readonly nodes: Map<string | undefined, TreeNode>;
  /** By their parent's id, oldest first. */
  readonly children: Map<string | undefined, Message[]>;
}

const indexes = new WeakMap<Tree, Index>();

function indexOf(tree: Tree): Index {
  const cached = indexes.get(tree);
  if (cached) return cached;
  const index: Index = { nodes: new Map(), children: new Map() };
  for (const node of tree) {
    index.nodes.set(node.message.id, node);
    const siblings = index.children.get(node.parentId) ?? [];
    siblings.push(node.message);
    index.children.set(node.parentId, siblings);
  }
  // By time, so that every tab numbers the versions alike.
  for (const siblings of index.children.values()) siblings.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0));
  indexes.set(tree, index);
  return index;
}

export const nodeOf = (tree: Tree, id: string | undefined): TreeNode | undefined => indexOf(tree).nodes.get(id);

/** Oldest first. With no id, the conversation's first messages. */
export const childrenOf = (tree: Tree, id: string | undefined): readonly Message[] =>
  indexOf(tree).children.get(id) ?? [];

/** The messages from the start of the conversation down to this one. */
export function pathTo(tree: Tree, id: string | undefined): Message[] {
  const path: Message[] = [];
  // The length is checked because damaged data can hold a loop.
  for (let node = nodeOf(tree, id); node && path.length < tree.length; node = nodeOf(tree, node.parentId)) {
    path.push(node.message);
  }
  return path.reverse();
}

/** The ids of a message and of all that followed it, in every version. */
export function branchIds(tree: Tree, id: string): Set<string> {
  const ids = new Set([id]);
  for (const parentId of ids) for (const child of childrenOf(tree, parentId)) ids.add(child.id);
  return ids;
}

/** The path through this message, and on by the newest version at each turn. */
export function pathThrough(tree: Tree, id: string | undefined): Message[] {
  const path = pathTo(tree, id);
  let next = childrenOf(tree, id).at(-1);
  while (next && path.length < tree.length) {
    path.push(next);
    next = childrenOf(tree, next.id).at(-1);
  }
  return path;
}

/** The tree of a list in which each message follows the one before. */
export function treeOf(messages: readonly ExportedMessage[]): TreeNode[] {
  return messages.flatMap((item, index) => {
    const parentId = messages[index - 1]?.id;
    if (!item.otherVersions) return { message: item, parentId };
    const { otherVersions, ...message } = item;
    const ids = new Set<unknown>(otherVersions.map((node) => node.message.id));
    // The host may have changed what comes before, so the versions themselves take this message's parent.
    const others = otherVersions.map((node) => (ids.has(node.parentId) ? node : { ...node, parentId }));
    return [{ message, parentId }, ...others];
  });
}
