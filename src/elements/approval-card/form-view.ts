import { html, nothing, type TemplateResult } from 'lit';
import type { Approval } from '../../core/model.js';
import { approvalLabels } from '../../i18n/en/approval.js';
import { toolLabels } from '../../i18n/en/tools.js';
import { formatNumber } from '../../i18n/format.js';
import type { Remembered } from '../base/memory.js';
import { escapeHidden } from '../data/hidden-characters.js';
import type { WfApprovalCard } from './approval-card.js';
import { isQuestion, type Edits, type Field, type Form, type Problem } from './arguments-form.js';
import { brief } from './outcome.js';

/** No `<form>`, so Enter in a field can never approve. */
export function renderForm(
  host: WfApprovalCard,
  form: Form,
  edits: Remembered<Edits>,
  approval: Approval,
): TemplateResult {
  const labels = host.strings(approvalLabels);
  const explain = (problem: Problem): string =>
    'limit' in problem
      ? labels[problem.label](formatNumber(problem.limit, host.settings.locale))
      : labels[problem.label];

  const renderField = (field: Field, index: number): TemplateResult => {
    const { name = host.strings(toolLabels).arguments, schema, before, after, problem } = field;
    const write = (input: string): void => void (edits.value = { ...edits.value, [index]: input });
    const isChanged = before !== after && !isQuestion(approval);
    return html`<div class=${isChanged ? 'changed' : ''}>
      <label for="field-${index}">${schema.title ?? escapeHidden(name)}</label>
      ${renderControl(field, `field-${index}`, write)}
      <div id="field-${index}-help" class="muted">
        ${schema.description}
        ${problem ? html`<div class="problem" role="alert">${explain(problem)}</div>` : nothing}
        ${isChanged ? html`<div>${labels.was} <del dir="auto">${brief(before) ?? labels.notSet}</del></div>` : nothing}
      </div>
    </div>`;
  };
  return html`<fieldset class="form" ?disabled=${approval.status !== 'open'}>${form.fields.map(renderField)}</fieldset>`;
}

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
  const rows = input.split('\n').reduce((sum, line) => sum + (Math.ceil(line.length / 36) || 1), 0);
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
