import { html, nothing, type TemplateResult } from 'lit';
import type { Approval } from '../../core/model.js';
import { approvalLabels } from '../../i18n/en/approval.js';
import { statusLabels } from '../../i18n/en/status.js';
import { CHECK, CLOSE, icon } from '../../theme/icon.js';
import { escapeHidden } from '../data/hidden-characters.js';
import type { WfApprovalCard } from './approval-card.js';
import { isQuestion, membersOf } from './arguments-form.js';

const DECIDED = { approve: 'approved', always: 'approvedAlways', edit: 'approvedEdited', reject: 'rejected' } as const;

/** A value short enough for a line. The tool's card has the whole of what ran. */
export const brief = (json: string | undefined): string | undefined =>
  json && escapeHidden(json.length > 200 ? `${json.slice(0, 200)}…` : json);

/** How an approval ended, which stays in the transcript. */
export function renderOutcome(host: WfApprovalCard, approval: Approval): TemplateResult {
  const { status, decision, argsText } = approval;
  const labels = host.strings(approvalLabels);
  if (status === 'lost') {
    const reconnect = (): unknown => host.chat?.perform({ type: 'reconnect' }).catch(console.error);
    return html`<p class="problem">${labels.approvalLost}</p><button @click=${reconnect}>${host.strings(statusLabels).reconnect}</button>`;
  }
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
  const [before, after] = [membersOf(asked), membersOf(edited)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) =>
      renderMember(
        name,
        html`<del>${brief(before.get(name)) ?? notSet}</del> → <ins>${brief(after.get(name)) ?? notSet}</ins>`,
      ),
    );
}
