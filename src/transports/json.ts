import { findNodeAtLocation, parseTree } from 'jsonc-parser';

/** A number with sixteen digits or more, or with an exponent of three. */
const LONG_NUMBER = /[:,[]\s*-?(\d[\d.]{15}|[\d.]+[eE][+-]?\d{3})/;

/** The value of `text` if it is JSON, and otherwise the text itself. */
export function parseJsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Whether `JSON.parse` might round a number in `json`. */
export const mayRound = (json: string): boolean => LONG_NUMBER.test(json);

/** The source of the value at `path` in `json`, with its numbers as they were written. */
export function sourceAt(json: string, path: (string | number)[]): string | undefined {
  const node = findNodeAtLocation(parseTree(json)!, path);
  return node && json.slice(node.offset, node.offset + node.length);
}
