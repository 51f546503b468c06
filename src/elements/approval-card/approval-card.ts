import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Approval, Decision, ToolPart } from '../../core/model.js';
import { isAsking, toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { approvalLabels } from '../../i18n/en/approval.js';
import { statusLabels } from '../../i18n/en/status.js';
import { toolLabels } from '../../i18n/en/tools.js';
import { base } from '../../theme/base.js';
import { fields } from '../../theme/fields.js';
import { icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { remembered, type Remembered } from '../base/memory.js';
import { lookUp } from '../base/portal.js';
import { escapeHidden, renderExactly } from '../data/hidden-characters.js';
import '../data/json-tree.js';
import { dataStyles } from '../data/styles.js';
import { isQuestion, readForm, type Edits, type Form } from './arguments-form.js';
import { ClickGuard } from './click-guard.js';
import { countdown } from './countdown.js';
import { renderOutcome } from './outcome.js';
import { renderForm } from './render-form.js';
import { approvalStyles } from './styles.js';

const SHIELD = 'M12 3l8 3v6c0 4.5-3.5 7.8-8 9-4.5-1.2-8-4.5-8-9V6zM12 8v4M12 15.5v.1';

/** Blank, or an empty object. */
const NO_ARGUMENTS = /^\s*(\{\s*\})?\s*$/;

/** A question's form is always open, while an approval's opens with Edit. */
const isFormQuestion = (approval: Approval): boolean => isQuestion(approval) && approval.choices.includes('edit');

/**
 * Asks whether a tool may run, and then shows the outcome. Inside a provider and without `call`, it shows every
 * approval that is open.
 *
 * @fires {CustomEvent<{ id: string; decision: Decision }>} wf-decision - The visitor decided. Alone, the card then waits for a `call` with a new `approval`.
 */
@define('wf-approval-card')
export class WfApprovalCard extends WfConsumer {
  static override styles = [base, fields, dataStyles, approvalStyles];

  /** A call that has an `approval`. */
  @property({ attribute: false }) call?: ToolPart;

  readonly #guard = new ClickGuard(() => this.requestUpdate());

  protected override watch({ live }: ChatState): unknown[] {
    return this.call ? [isAsking(this.call) && this.#askingCalls.length] : [live?.parts];
  }

  protected override render(): unknown {
    const { call } = this;
    if (!call) return this.#askingCalls.map((open) => html`<wf-approval-card .call=${open}></wf-approval-card>`);
    const { approval } = call;
    if (!approval) return nothing;
    const labels = this.strings(approvalLabels);
    const title = isQuestion(approval) ? labels.answerNeeded : labels.allowTool(escapeHidden(call.name));
    // One element for both, so that it can hold the focus when the buttons go.
    return html`<div class=${isAsking(call) ? 'card' : 'outcome'} role="group" aria-label=${title} tabindex="-1">
      ${isAsking(call) ? this.#renderRequest(call, approval, title) : this.#renderOutcome(approval)}
    </div>`;
  }

  get #askingCalls(): ToolPart[] {
    return toolsOf(this.chat?.getSnapshot().live?.parts).filter(isAsking);
  }

  get #memoryKey(): string {
    return `${this.call!.id} ${this.call!.approval!.id}`;
  }

  get #note(): Remembered<string> {
    return remembered(this, `${this.#memoryKey} note`);
  }

  get #edits(): Remembered<Edits> {
    return remembered(this, `${this.#memoryKey} edits`);
  }

  #renderOutcome(approval: Approval): TemplateResult {
    const labels = this.strings(approvalLabels);
    if (approval.status !== 'lost') return renderOutcome(approval, labels);
    const reconnect = (): unknown => this.chat?.perform({ type: 'reconnect' }).catch(console.error);
    return html`<p class="problem">${labels.approvalLost}</p><button @click=${reconnect}>${this.strings(statusLabels).reconnect}</button>`;
  }

  #renderRequest({ id, name }: ToolPart, approval: Approval, title: string): TemplateResult {
    const labels = this.strings(approvalLabels);
    const { argsText, choices, reason, expiresAt, error } = approval;
    const edits = this.#edits.value ?? (isFormQuestion(approval) ? {} : undefined);
    const form = edits && readForm(argsText, lookUp(this.settings.toolSchemas, name), edits);
    // A neighbour that opens or closes slides this card under the pointer, so that counts as a change too.
    this.#guard.observe(approval, `${id} ${approval.id} ${this.#askingCalls.length} ${argsText}`);

    return html`<div class="title">
        ${icon(SHIELD)}<b>${title}</b>
        ${expiresAt ? html`<span class="muted" role="timer">${countdown(expiresAt, labels)}</span>` : nothing}
      </div>
      ${reason ? html`<p class="plain">${renderExactly(reason)}</p>` : nothing}
      ${form ? this.#renderForm(form, approval) : this.#renderArguments(argsText)}
      ${choices.includes('note') ? this.#renderNote() : nothing}
      ${error ? html`<p class="problem plain" role="alert">${labels.decisionFailed} ${error}</p>` : nothing}
      ${this.#renderButtons(approval, form)}
      ${choices.includes('always') ? html`<p class="muted">${labels.alwaysGrants(escapeHidden(name))}</p>` : nothing}`;
  }

  #renderArguments(argsText: string): TemplateResult {
    if (NO_ARGUMENTS.test(argsText)) return html`<p class="muted">${this.strings(approvalLabels).noArguments}</p>`;
    return html`<wf-json .text=${argsText} .key=${this.#memoryKey} .exact=${true}></wf-json>`;
  }

  #renderForm(form: Form, approval: Approval): TemplateResult {
    const edits = this.#edits;
    return renderForm(form, {
      labels: { ...this.strings(approvalLabels), arguments: this.strings(toolLabels).arguments },
      locale: this.settings.locale,
      marksChanges: !isQuestion(approval),
      isDisabled: approval.status !== 'open',
      onInput: (index, input) => edits.set({ ...edits.value, [index]: input }),
    });
  }

  #renderNote(): TemplateResult {
    const label = this.strings(approvalLabels).note;
    const note = this.#note;
    const onInput = ({ target }: Event): void => note.set((target as HTMLInputElement).value);
    return html`<input class="field" dir="auto" aria-label=${label} placeholder=${label} .value=${note.value ?? ''} @input=${onInput} />`;
  }

  #renderButtons(approval: Approval, form: Form | undefined): TemplateResult {
    const labels = this.strings(approvalLabels);
    const { choices, status } = approval;
    const isLocked = status !== 'open' || !this.#guard.isReady;
    const isAnswer = isFormQuestion(approval);
    const consent: Decision =
      form && (isAnswer || form.isChanged) ? { type: 'edit', argsText: form.argsText } : { type: 'approve' };

    const button = (label: string, decision: Decision): unknown => {
      if (!choices.includes(decision.type)) return nothing;
      const isConsent = decision === consent;
      const isDisabled = isLocked || (isConsent && form?.isValid === false);
      const decide = (event: MouseEvent): void => this.#decide(event, decision);
      return html`<button class=${isConsent ? 'primary' : ''} ?disabled=${isDisabled} @click=${decide}>${label}</button>`;
    };
    const editLabel = form ? labels.discardChanges : labels.edit;
    const editButton = html`<button class="quiet" ?disabled=${isLocked} @click=${this.#toggleForm}>${editLabel}</button>`;

    return html`<div class="buttons">
      ${button(isAnswer ? labels.submit : labels.approve, consent)} ${button(labels.reject, { type: 'reject' })}
      ${form ? nothing : button(labels.alwaysAllow, { type: 'always' })}
      ${choices.includes('edit') && !isAnswer ? editButton : nothing}
      ${status === 'sending' ? html`<span class="muted">${labels.sendingDecision}</span>` : nothing}
    </div>`;
  }

  async #toggleForm(): Promise<void> {
    this.#edits.set(this.#edits.value ? undefined : {});
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.form :is(input, textarea, select)')?.focus();
  }

  #decide(event: MouseEvent, choice: Decision): void {
    if (!this.#guard.admit(event)) return;
    this.renderRoot.querySelector<HTMLElement>('.card')!.focus({ preventScroll: true });
    const { id } = this.call!.approval!;
    const note = this.#note.value?.trim();
    const decision = note ? { ...choice, note } : choice;
    this.chat?.decide(id, decision);
    this.emit('wf-decision', { id, decision });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-approval-card': WfApprovalCard;
  }
}
