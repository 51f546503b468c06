import type { Approval } from '../../core/model.js';
import type { JsonSchema } from '../base/context.js';
import { lookUp } from '../base/portal.js';
import { escapeHidden } from '../data/hidden-characters.js';
import { entriesOf, parseJson, sourceOf } from '../data/parse-json.js';

/** What the visitor has typed, by field index. */
export type Edits = Readonly<Record<number, string>>;

export type Problem =
  | { readonly label: 'valueRequired' | 'numberExpected' | 'integerExpected' | 'jsonExpected' | 'formatExpected' }
  | { readonly label: 'atLeast' | 'atMost' | 'tooShort' | 'tooLong'; readonly limit: number };

export interface Field {
  /** Undefined when the arguments are not an object, and one field holds them all. */
  readonly name?: string;
  readonly schema: JsonSchema;
  readonly kind: 'string' | 'number' | 'boolean' | 'choice' | 'json';
  /** What its control shows. */
  readonly input: string;
  /** Its JSON as asked for, and as it stands. Undefined where it is left out. */
  readonly before?: string;
  readonly after?: string;
  readonly problem?: Problem;
}

export interface Form {
  readonly fields: readonly Field[];
  readonly argsText: string;
  readonly isChanged: boolean;
  readonly isValid: boolean;
}

/** With nothing to approve, it asks for values rather than consent, and its arguments are only blanks to fill in. */
export const isQuestion = ({ choices }: Approval): boolean => !choices.includes('approve');

/** The members of the arguments as JSON text, or the whole under no name. */
export function membersOf(argsText: string): Map<string | undefined, string> {
  const tree = parseJson(argsText);
  if (tree?.type !== 'object') return new Map([[undefined, argsText]]);
  return new Map(entriesOf(tree).map(([name, node]) => [name, sourceOf(argsText, node)]));
}

/** The arguments with the visitor's edits. What was not touched keeps its very text, so no number is rounded. */
export function readForm(argsText: string, schema: JsonSchema | undefined, edits: Edits): Form {
  const members = membersOf(argsText);
  const isWhole = members.has(undefined);
  const names = new Set([...members.keys(), ...(isWhole ? [] : Object.keys(schema?.properties ?? {}))]);
  const fields = [...names].map((name, index) => {
    const isRequired = isWhole || !!schema?.required?.includes(name!);
    return readField(name, lookUp(schema?.properties, name!) ?? {}, isRequired, members.get(name), edits[index]);
  });
  const written = fields.flatMap(({ name, after }) => (after === undefined ? [] : `${JSON.stringify(name)}:${after}`));
  return {
    fields,
    argsText: isWhole ? fields[0]!.after! : `{${written.join(',')}}`,
    isChanged: fields.some(({ before, after }) => before !== after),
    isValid: fields.every(({ problem }) => !problem),
  };
}

/** The control that suits a field: by the value that it holds, or with none, by its schema. */
function kindOf({ enum: choices, type }: JsonSchema, before: string | undefined): Field['kind'] {
  if (choices) return 'choice';
  const node = before === undefined ? undefined : parseJson(before);
  const valueType = before === undefined ? [type].flat()[0] : node?.type;
  if (valueType === 'string') {
    // A text box would hide these characters, and turn CRLF into LF.
    const hasHidden = node && escapeHidden(node.value) !== node.value;
    return hasHidden ? 'json' : 'string';
  }
  if (valueType === 'number' || valueType === 'integer') return 'number';
  return valueType === 'boolean' ? 'boolean' : 'json';
}

/** What a control shows of a value until the visitor types. */
function inputFor(json: string | undefined, kind: Field['kind']): string {
  if (json === undefined) return '';
  return kind === 'string' ? JSON.parse(json) : escapeHidden(json.replaceAll('\r', ''));
}

function readField(
  name: string | undefined,
  schema: JsonSchema,
  isRequired: boolean,
  before?: string,
  typed?: string,
): Field {
  const kind = kindOf(schema, before);
  const asked = inputFor(before, kind);
  const field = { name, schema, kind, before, input: typed ?? asked };
  if (field.input === asked) return { ...field, after: before };

  const text = kind === 'string' ? field.input : field.input.trim();
  // An emptied string is still a string. Another value is left out, if the schema says that it is optional.
  const isKnownOptional = kind !== 'string' && !!schema.type;
  const mayBeLeftOut = !isRequired && (before === undefined || isKnownOptional);
  if (!text && mayBeLeftOut) return field;
  if (!text && (isRequired || kind !== 'string')) return { ...field, problem: { label: 'valueRequired' } };
  if (kind === 'string') return { ...field, after: JSON.stringify(text), problem: checkString(text, schema) };
  if (kind !== 'number') {
    return { ...field, after: text, problem: parseJson(text) ? undefined : { label: 'jsonExpected' } };
  }
  const after = jsonNumber(text);
  return { ...field, after, problem: after ? checkNumber(Number(after), schema) : { label: 'numberExpected' } };
}

/** Looser than JSON: it takes `+1`, `007`, `.5` and `5.`. */
const TYPED_NUMBER = /^(?:(?<minus>-)|\+)?(?=\.?\d)0*(?<whole>\d*)\.?(?<fraction>\d*)(?<exponent>e[+-]?\d+)?$/i;

/** A number as people type it, digit for digit. A comma could mean either of two things, so it is refused. */
function jsonNumber(text: string): string | undefined {
  const plain = text.normalize('NFKC').replace('−', '-');
  const match = TYPED_NUMBER.exec(plain);
  if (!match) return undefined;
  const { minus = '', whole, fraction, exponent = '' } = match.groups!;
  return minus + (whole || '0') + (fraction ? `.${fraction}` : '') + exponent;
}

function checkNumber(
  value: number,
  { type, minimum = -Infinity, maximum = Infinity }: JsonSchema,
): Problem | undefined {
  if ([type].flat().includes('integer') && !Number.isInteger(value)) return { label: 'integerExpected' };
  if (value < minimum) return { label: 'atLeast', limit: minimum };
  return value > maximum ? { label: 'atMost', limit: maximum } : undefined;
}

function checkString(text: string, { minLength = 0, maxLength = Infinity, pattern }: JsonSchema): Problem | undefined {
  const { length } = [...text];
  if (length < minLength) return { label: 'tooShort', limit: minLength };
  if (length > maxLength) return { label: 'tooLong', limit: maxLength };
  return pattern && !matches(text, pattern) ? { label: 'formatExpected' } : undefined;
}

/** A pattern in another language's dialect, such as Python's, is left to the server. */
function matches(text: string, pattern: string): boolean {
  try {
    return new RegExp(pattern, pattern.includes('\\p') ? 'u' : '').test(text);
  } catch {
    return true;
  }
}
