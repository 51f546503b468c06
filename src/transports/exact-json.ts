import { findNodeAtLocation, parseTree } from 'jsonc-parser';

/** The source of the value at `path` in `json`, with its numbers as they were written. */
export function sourceAt(json: string, path: (string | number)[]): string | undefined {
  const node = findNodeAtLocation(parseTree(json)!, path);
  return node && json.slice(node.offset, node.offset + node.length);
}
