import type { Message } from '../core/model.js';
import { branchIds, childrenOf, nodeOf, type ExportedMessage, type Tree, type TreeNode } from '../core/tree.js';

/** A branch as a plain list, in which each message carries its other versions. `finish` is applied to every message. */
export function exportBranch(
  tree: Tree,
  branch: readonly Message[],
  finish: (message: Message) => Message,
): ExportedMessage[] {
  const exportNode = (id: string): TreeNode => {
    const { message, parentId } = nodeOf(tree, id)!;
    return { message: finish(message), parentId };
  };
  return branch.map((message, index) => {
    const others = childrenOf(tree, branch[index - 1]?.id).filter(({ id }) => id !== message.id);
    const otherVersions = others.flatMap(({ id }) => [...branchIds(tree, id)]).map(exportNode);
    return otherVersions.length ? { ...finish(message), otherVersions } : finish(message);
  });
}
