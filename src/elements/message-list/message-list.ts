import { html, noChange, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Message } from '../../core/model.js';
import type { ChatState } from '../../core/state.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { base } from '../../theme/base.js';
import { disclosure } from '../../theme/disclosure.js';
import { fields } from '../../theme/fields.js';
import { icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { partStyles } from '../parts/styles.js';
import { rowStyles } from '../transcript/row.js';
import { rowSelector, type ListHost } from './list-host.js';
import { renderMessage } from './message.js';
import { renderFailedAttempt } from './remedy.js';
import type { Row } from './row-plan.js';
import { listStyles } from './styles.js';
import { Viewport } from './viewport.js';

const ARROW_DOWN = 'M12 5v14M6 13l6 6 6-6';

/**
 * One conversation's messages, virtualised. Its parent is the box that scrolls.
 * @internal
 */
@define('wf-message-list')
export class WfMessageList extends WfConsumer implements ListHost {
  static override styles = [base, fields, disclosure, rowStyles, partStyles, listStyles];

  readonly #viewport = new Viewport(this);
  /** What the last render drew from. */
  #drawn: { live?: Message; rest: readonly unknown[] } = { rest: [] };

  reveal(messageId: string): Promise<HTMLElement | undefined> {
    return this.#viewport.reveal(messageId);
  }

  async switchVersion(id: string, pressed: HTMLButtonElement): Promise<void> {
    const { top } = pressed.getBoundingClientRect();
    if (!this.chat!.showVersion(id)) return;
    this.#viewport.replaceRow(pressed.closest('.row')!, id);
    await this.updateComplete;
    const versions = this.renderRoot.querySelector(`${rowSelector(id)} .versions`);
    if (!versions) return;
    // At the first or the last version, the button that was pressed can no longer hold the focus.
    const enabled = [...versions.querySelectorAll<HTMLButtonElement>('button:enabled')];
    const button = enabled.find(({ name }) => name === pressed.name) ?? enabled[0];
    button?.focus({ preventScroll: true });
    this.#viewport.holdAt(versions, top);
  }

  protected override watch(state: ChatState): unknown[] {
    const { tree, messages, live, failedAttempt, activity, hasOlder, capabilities, connection } = state;
    return [tree, messages, live, failedAttempt, activity, hasOlder, capabilities, connection];
  }

  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override render(): TemplateResult {
    const state = this.chat!.getSnapshot();
    const rows = this.#viewport.rows(state);
    const hasOnlyReplyGrown = this.#noteInputs(state, rows);
    const renderRow = (row: Row): unknown => {
      const isLive = row.message.id === state.live?.id;
      if (isLive) return this.#renderRow({ ...row, message: state.live! }, state);
      return hasOnlyReplyGrown ? noChange : this.#renderRow(row, state);
    };
    return html`${state.hasOlder ? this.#renderLoadOlder() : nothing}
      ${repeat(rows, ({ message }) => message.id, renderRow)} ${renderFailedAttempt(this, state)}
      <div class="foot">${this.#renderJump()}</div>`;
  }

  /**
   * Returns whether the live reply is all that changed since the last render, so that the other rows can be skipped.
   * An update with the same reply is for something else, such as a click.
   */
  #noteInputs({ tree, live, capabilities, connection }: ChatState, rows: readonly Row[]): boolean {
    const before = this.#drawn;
    const rest = [rows, tree, this.settings, capabilities, connection];
    this.#drawn = { live, rest };
    return live !== before.live && rest.every((input, index) => input === before.rest[index]);
  }

  #renderRow({ message, gap }: Row, state: ChatState): TemplateResult {
    return html`<div
      class="row ${message.role}"
      part="message ${message.role}-message"
      tabindex="-1"
      data-id=${message.id}
      .style=${`margin-block-start:${gap}px`}
    >
      ${renderMessage(this, message, state)}
    </div>`;
  }

  #renderLoadOlder(): TemplateResult {
    const { loadOlder } = this.strings(transcriptLabels);
    return html`<button class="quiet older" @click=${() => this.#viewport.loadOlder()}>${loadOlder}</button>`;
  }

  #renderJump(): unknown {
    const viewport = this.#viewport;
    const { approvalNeeded, jumpToLatest } = this.strings(transcriptLabels);
    const jump = (): void => viewport.jump();
    if (viewport.missedApproval) return html`<button class="jump primary" @click=${jump}>${approvalNeeded}</button>`;
    if (viewport.following) return nothing;
    return html`<button class="jump" aria-label=${jumpToLatest} title=${jumpToLatest} @click=${jump}>${icon(ARROW_DOWN)}</button>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-message-list': WfMessageList;
  }
}
