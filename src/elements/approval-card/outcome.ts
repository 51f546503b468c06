import { html, nothing, type TemplateResult } from 'lit';
import type { Approval } from '../../core/model.js';
import type { approvalLabels } from '../../i18n/en/approval.js';
import { CHECK, CLOSE, icon } from '../../theme/icon.js';
import { escapeHidden } from '../data/hidden-characters.js';
import { isQuestion, membersOf } from './arguments-form.js';

const DECIDED = { approve: 'approved', always: 'approvedAlways', edit: 'approvedEdited', reject: 'rejected' } as const;

const LONGEST_VALUE = 200;

/** A value short enough for a line. The tool's card has the whole of what ran. */
export const brief = (json: string | undefined): string | undefined =>
  json && escapeHidden(json.length > LONGEST_VALUE ? `${json.slice(0, LONGEST_VALUE)}…` : json);

/** How an approval ended, which stays in the transcript. */
export function renderOutcome(approval: Approval, labels: typeof approvalLabels): TemplateResult {
  const { status, decision, argsText } = approval;
  if (status !== 'decided' || !decision) {
    return html`${icon(CLOSE)}<p>${status === 'expired' ? labels.approvalExpired : labels.approvalClosed}</p>`;
  }
  if (decision.type === 'edit' && isQuestion(approval)) {
    return html`${icon(CHECK)}<div>${labels.answered} ${renderAnswers(decision.argsText)}</div>`;
  }
  return html`${icon(decision.type === 'reject' ? CLOSE : CHECK)}
    <div>
      ${labels[DECIDED[decision.type]]} ${decision.note ? html`<q dir="auto">${decision.note}</q>` : nothing}
      ${decision.type === 'edit' ? renderChanges(argsText, decision.argsText, labels.notSet) : nothing}
    </div>`;
}

const renderAnswers = (answers: string): TemplateResult[] =>
  [...membersOf(answers)].map(([name, json]) => renderMember(name, html`<ins>${brief(json)}</ins>`));

const renderMember = (name: string | undefined, value: TemplateResult): TemplateResult =>
  html`<div class="change text" dir="ltr">${name && `${escapeHidden(name)}: `}${value}</div>`;

function renderChanges(asked: string, edited: string, notSet: string): TemplateResult[] {
  const before = membersOf(asked);
  const after = membersOf(edited);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) =>
      renderMember(
        name,
        html`<del>${brief(before.get(name)) ?? notSet}</del> → <ins>${brief(after.get(name)) ?? notSet}</ins>`,
      ),
    );
}
