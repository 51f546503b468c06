import { html, nothing, type TemplateResult } from 'lit';
import type { approvalLabels } from '../../i18n/en/approval.js';
import { formatNumber } from '../../i18n/format.js';
import { escapeHidden } from '../data/hidden-characters.js';
import type { Field, Form, Problem } from './arguments-form.js';
import { brief } from './outcome.js';

/** About as many as fit in a field on a phone. */
const CHARACTERS_A_ROW = 36;

interface FormOptions {
  readonly labels: typeof approvalLabels & { arguments: string };
  readonly locale?: string;
  /** Shows what a changed field held before. */
  readonly marksChanges: boolean;
  readonly isDisabled: boolean;
  onInput(index: number, input: string): void;
}

/** `whole` names the one field that holds all the arguments. */
export const labelOf = ({ name, schema }: Field, whole: string): string => schema.title ?? escapeHidden(name ?? whole);

/** No `<form>`, so Enter in a field can never approve. */
export const renderForm = ({ fields }: Form, options: FormOptions): TemplateResult =>
  html`<fieldset class="form" ?disabled=${options.isDisabled}>${fields.map((field, index) => renderField(field, index, options))}</fieldset>`;

function renderField(field: Field, index: number, options: FormOptions): TemplateResult {
  const { labels, marksChanges, onInput } = options;
  const { schema, before, after, problem } = field;
  const id = `field-${index}`;
  const isChanged = marksChanges && before !== after;
  return html`<div class=${isChanged ? 'changed' : ''}>
    <label for=${id}>${labelOf(field, labels.arguments)}</label>
    ${renderControl(field, id, (input) => onInput(index, input))}
    <div id="${id}-help" class="muted">
      ${schema.description}
      ${problem ? html`<div class="problem" role="alert">${explain(problem, options)}</div>` : nothing}
      ${isChanged ? html`<div>${labels.was} <del dir="auto">${brief(before) ?? labels.notSet}</del></div>` : nothing}
    </div>
  </div>`;
}

const explain = (problem: Problem, { labels, locale }: FormOptions): string =>
  'limit' in problem ? labels[problem.label](formatNumber(problem.limit, locale)) : labels[problem.label];

function renderControl(
  { kind, input, before, schema, problem }: Field,
  id: string,
  write: (input: string) => void,
): TemplateResult {
  const onInput = ({ target }: Event): void => {
    const { type, checked, value } = target as HTMLInputElement;
    write(type === 'checkbox' ? `${checked}` : value);
  };
  const help = `${id}-help`;
  if (kind === 'boolean') {
    return html`<input id=${id} type="checkbox" aria-describedby=${help} .checked=${input === 'true'} @input=${onInput} />`;
  }
  if (kind === 'choice') {
    const choices = new Set([before ?? '', ...schema.enum!.map((choice) => JSON.stringify(choice))]);
    const option = (json: string): TemplateResult =>
      html`<option value=${json} .selected=${json === input}>${escapeHidden(json[0] === '"' ? JSON.parse(json) : json)}</option>`;
    return html`<select id=${id} class="field" aria-describedby=${help} @change=${onInput}>${[...choices].map(option)}</select>`;
  }
  // Tall enough for every line, so that no part of the value sits unseen below a scrollbar.
  const rows = input.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / CHARACTERS_A_ROW)), 0);
  return html`<textarea
    id=${id}
    class="field ${kind}"
    rows=${rows}
    dir=${kind === 'string' ? 'auto' : 'ltr'}
    spellcheck="false"
    aria-describedby=${help}
    aria-invalid=${!!problem}
    .value=${input}
    @input=${onInput}
  ></textarea>`;
}
