import type { ToolPart } from '../../core/model.js';
import { escapeHidden } from '../data/hidden-characters.js';
import { entriesOf, parseJson, sourceOf } from '../data/parse-json.js';

const LONGEST = 160;
const MOST_VALUES = 8;
/** Past this, arguments are mostly a file's content, and not worth parsing for one line. */
const WORTH_PARSING = 50_000;

/** A call's arguments in one line: their values, which say more than their names. */
export function summarize({ argsText, args }: ToolPart): string {
  const tree = args !== undefined && argsText.length < WORTH_PARSING ? parseJson(argsText) : undefined;
  const values = tree?.children && entriesOf(tree).slice(0, MOST_VALUES);
  const line = values
    ?.map(([key, node]) => (node.type === 'string' ? node.value : `${key}: ${sourceOf(argsText, node)}`))
    .filter(Boolean)
    .join(' · ');
  return escapeHidden((line ?? argsText).slice(0, LONGEST).replace(/\s+/g, ' '));
}
