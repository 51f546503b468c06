import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Approval, Decision, ToolPart } from '../../core/model.js';
import { isAsking, latestReply, toolsOf } from '../../core/select.js';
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
import { labelOf, renderForm } from './render-form.js';
import { approvalStyles } from './styles.js';
import { renderUnsent, type Typed } from './unsent.js';

const SHIELD = 'M12 3l8 3v6c0 4.5-3.5 7.8-8 9-4.5-1.2-8-4.5-8-9V6zM12 8v4M12 15.5v.1';

/** Blank, or an empty object. */
const NO_ARGUMENTS = /^\s*(\{\s*\})?\s*$/;

/** A question's form is always open, while an approval's opens with Edit. */
const isFormQuestion = (approval: Approval): boolean => isQuestion(approval) && approval.choices.includes('edit');

const memoryKeyOf = ({ id, approval }: ToolPart): string => `${id} ${approval?.id}`;

/**
 * Asks whether a tool may run, and then shows the outcome. Inside a provider and without `call`, it shows every
 * approval that is open, and any of the latest reply's that ended with typed text unsent.
 *
 * @fires {CustomEvent<{ id: string; decision: Decision }>} wf-decision - The visitor decided. Alone, the card then waits for a `call` with a new `approval`.
 */
@define('wf-approval-card')
export class WfApprovalCard extends WfConsumer {
  static override styles = [base, fields, dataStyles, approvalStyles];

  /** A call that has an `approval`. */
  @property({ attribute: false }) call?: ToolPart;

  readonly #guard = new ClickGuard(() => this.requestUpdate());

  protected override watch(state: ChatState): unknown[] {
    return this.call ? [isAsking(this.call) && this.#askingCalls.length] : [latestReply(state)?.parts];
  }

  protected override willUpdate(): void {
    const isFocusedFieldGoing = this.call && !isAsking(this.call) && this.shadowRoot!.activeElement?.closest('.card');
    if (isFocusedFieldGoing) this.#focusCard();
  }

  protected override render(): unknown {
    const { call } = this;
    if (!call) return this.#renderLatest();
    const { approval } = call;
    if (!approval) return nothing;
    const labels = this.strings(approvalLabels);
    const title = isQuestion(approval) ? labels.answerNeeded : labels.allowTool(escapeHidden(call.name));
    // One element for both, so that it can hold the focus when the buttons go.
    return html`<div class=${isAsking(call) ? 'card' : 'outcome'} role="group" aria-label=${title} tabindex="-1">
      ${isAsking(call) ? this.#renderRequest(call, approval, title) : this.#renderOutcome(call, approval)}
    </div>`;
  }

  get #askingCalls(): ToolPart[] {
    return toolsOf(this.chat?.getSnapshot().live?.parts).filter(isAsking);
  }

  get #memoryKey(): string {
    return memoryKeyOf(this.call!);
  }

  #noteOf(call: ToolPart): Remembered<string> {
    return remembered(this, `${memoryKeyOf(call)} note`);
  }

  #editsOf(call: ToolPart): Remembered<Edits> {
    return remembered(this, `${memoryKeyOf(call)} edits`);
  }

  /** The decision that the visitor made on this card, as opposed to one made by Stop, the host or another tab. */
  #ownDecisionOf(call: ToolPart): Remembered<Decision> {
    return remembered(this, `${memoryKeyOf(call)} decision`);
  }

  /** What the visitor typed for an approval that has ended, unless their own decision ended it. */
  #unsentOf(call: ToolPart): Typed[] {
    const { approval, name } = call;
    if (!approval) return [];
    const ownDecision = this.#ownDecisionOf(call).value;
    const isSent =
      ownDecision && approval.status === 'decided' && (approval.decision ?? ownDecision).type === ownDecision.type;
    if (isSent) return [];
    const edits = this.#editsOf(call).value;
    const fields = edits ? readForm(approval.argsText, lookUp(this.settings.toolSchemas, name), edits).fields : [];
    const typed = fields
      .filter(({ before, after, problem }) => before !== after || problem)
      .map((field) => ({ label: labelOf(field, this.strings(toolLabels).arguments), text: field.input }));
    const note = { label: this.strings(approvalLabels).yourNote, text: this.#noteOf(call).value ?? '' };
    return [...typed, note].filter(({ text }) => text.trim());
  }

  #renderLatest(): TemplateResult[] {
    const reply = this.chat && latestReply(this.chat.getSnapshot());
    return toolsOf(reply?.parts)
      .filter((call) => isAsking(call) || this.#unsentOf(call).length)
      .map((call) => html`<wf-approval-card .call=${call}></wf-approval-card>`);
  }

  #renderOutcome(call: ToolPart, approval: Approval): TemplateResult {
    return html`<div class="verdict">${this.#renderVerdict(approval)}</div>
      ${renderUnsent(this, this.#memoryKey, this.#unsentOf(call))}`;
  }

  #renderVerdict(approval: Approval): TemplateResult {
    const labels = this.strings(approvalLabels);
    if (approval.status !== 'lost') return renderOutcome(approval, labels);
    const reconnect = (): unknown => this.chat?.perform({ type: 'reconnect' }).catch(console.error);
    return html`<p class="problem">${labels.approvalLost}</p><button @click=${reconnect}>${this.strings(statusLabels).reconnect}</button>`;
  }

  #renderRequest(call: ToolPart, approval: Approval, title: string): TemplateResult {
    const { id, name } = call;
    const labels = this.strings(approvalLabels);
    const { argsText, choices, reason, expiresAt, error } = approval;
    const edits = this.#editsOf(call).value ?? (isFormQuestion(approval) ? {} : undefined);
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
    const edits = this.#editsOf(this.call!);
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
    const note = this.#noteOf(this.call!);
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
    const edits = this.#editsOf(this.call!);
    edits.set(edits.value ? undefined : {});
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.form :is(input, textarea, select)')?.focus();
  }

  #focusCard(): void {
    this.renderRoot.querySelector<HTMLElement>('.card')!.focus({ preventScroll: true });
  }

  #decide(event: MouseEvent, choice: Decision): void {
    if (!this.#guard.admit(event)) return;
    this.#focusCard();
    const { id } = this.call!.approval!;
    const note = this.#noteOf(this.call!).value?.trim();
    const decision = note ? { ...choice, note } : choice;
    this.#ownDecisionOf(this.call!).set(decision);
    this.chat?.decide(id, decision);
    this.emit('wf-decision', { id, decision });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-approval-card': WfApprovalCard;
  }
}
