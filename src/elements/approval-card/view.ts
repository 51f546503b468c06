import { html, nothing, type TemplateResult } from 'lit';
import type { Approval, Decision, ToolPart } from '../../core/model.js';
import { isAsking } from '../../core/select.js';
import { approvalLabels } from '../../i18n/en/approval.js';
import { chatLabels } from '../../i18n/en/chat.js';
import { fields } from '../../theme/fields.js';
import { icon } from '../../theme/icon.js';
import { remembered } from '../base/memory.js';
import { lookUp } from '../base/portal.js';
import { escapeHidden, renderExactly } from '../data/hidden-characters.js';
import '../data/json-tree.js';
import { dataStyles } from '../data/styles.js';
import type { WfApprovalCard } from './approval-card.js';
import { isQuestion, readForm, type Edits } from './arguments-form.js';
import { countdown } from './countdown.js';
import { renderForm } from './form-view.js';
import { guardOf } from './guard.js';
import { renderOutcome } from './outcome.js';
import { approvalStyles } from './styles.js';

export const styles = [fields, dataStyles, approvalStyles];

const SHIELD = 'M12 3l8 3v6c0 4.5-3.5 7.8-8 9-4.5-1.2-8-4.5-8-9V6zM12 8v4M12 15.5v.1';

export function render(host: WfApprovalCard, call: ToolPart, approval: Approval): TemplateResult {
  const labels = host.strings(approvalLabels);
  const title = isQuestion(approval) ? labels.answerNeeded : labels.allowTool(escapeHidden(call.name));
  // One element for both, so that it can hold the focus when the buttons go.
  return html`<div class=${isAsking(call) ? 'card' : 'outcome'} role="group" aria-label=${title} tabindex="-1">
    ${isAsking(call) ? renderRequest(host, call, approval, title) : renderOutcome(host, approval)}
  </div>`;
}

function renderRequest(host: WfApprovalCard, call: ToolPart, approval: Approval, title: string): TemplateResult {
  const labels = { ...host.strings(chatLabels), ...host.strings(approvalLabels) };
  const { argsText, choices, reason, expiresAt, error, status } = approval;
  const key = `${call.id} ${approval.id}`;
  const note = remembered<string>(host, `${key} note`);
  const edits = remembered<Edits>(host, `${key} edits`);
  const asksForm = isQuestion(approval) && choices.includes('edit');
  const typed = edits.value ?? (asksForm ? {} : undefined);
  const form = typed && readForm(argsText, lookUp(host.settings.toolSchemas, call.name), typed);
  const guard = guardOf(host, approval);
  const isLocked = status !== 'open' || !guard.isReady;

  const button = (label: string, decision: Decision, { primary = false, disabled = false } = {}): unknown => {
    const decide = (event: MouseEvent): void => {
      if (!guard.admit(event)) return;
      host.renderRoot.querySelector<HTMLElement>('.card')!.focus({ preventScroll: true });
      const words = note.value?.trim();
      host.decide(words ? { ...decision, note: words } : decision);
    };
    return choices.includes(decision.type)
      ? html`<button class=${primary ? 'primary' : ''} ?disabled=${isLocked || disabled} @click=${decide}>${label}</button>`
      : nothing;
  };
  const toggleEdit = async (): Promise<void> => {
    edits.value = form ? undefined : {};
    await host.updateComplete;
    host.renderRoot.querySelector<HTMLElement>('.form :is(input, textarea, select)')?.focus();
  };
  const consent: Decision =
    form && (asksForm || form.isChanged) ? { type: 'edit', argsText: form.argsText } : { type: 'approve' };

  return html`<div class="title">
      ${icon(SHIELD)}<b>${title}</b>
      ${expiresAt ? html`<span class="muted" role="timer">${countdown(expiresAt, labels)}</span>` : nothing}
    </div>
    ${reason ? html`<p class="plain">${renderExactly(reason)}</p>` : nothing}
    ${
      form
        ? renderForm(host, form, edits, approval)
        : /^\s*(\{\s*\})?\s*$/.test(argsText)
          ? html`<p class="muted">${labels.noArguments}</p>`
          : html`<wf-json .text=${argsText} .key=${key} .exact=${true}></wf-json>`
    }
    ${
      choices.includes('note')
        ? html`<input
          class="field"
          dir="auto"
          aria-label=${labels.note}
          placeholder=${labels.note}
          .value=${note.value ?? ''}
          @input=${({ target }: Event) => (note.value = (target as HTMLInputElement).value)}
        />`
        : nothing
    }
    ${error ? html`<p class="problem plain" role="alert">${labels.decisionFailed} ${error}</p>` : nothing}
    <div class="buttons">
      ${button(asksForm ? labels.submit : labels.approve, consent, { primary: true, disabled: form?.isValid === false })}
      ${button(labels.reject, { type: 'reject' })} ${form ? nothing : button(labels.alwaysAllow, { type: 'always' })}
      ${
        choices.includes('edit') && !asksForm
          ? html`<button class="quiet" ?disabled=${isLocked} @click=${toggleEdit}>${form ? labels.discardChanges : labels.edit}</button>`
          : nothing
      }
      ${status === 'sending' ? html`<span class="muted">${labels.sendingDecision}</span>` : nothing}
    </div>
    ${choices.includes('always') ? html`<p class="muted">${labels.alwaysGrants(escapeHidden(call.name))}</p>` : nothing}`;
}
