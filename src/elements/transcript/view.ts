import { html, noChange, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Message } from '../../core/model.js';
import type { ChatState } from '../../core/state.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { icon } from '../../theme/icon.js';
import { renderMessage } from './message.js';
import { messageStyles } from './message-styles.js';
import type { Row } from './row-plan.js';
import type { WfTranscript } from './transcript.js';
import { Viewport } from './viewport.js';

export { announce } from './announce.js';

export const styles = [messageStyles];

const ARROW_DOWN = 'M12 5v14M6 13l6 6 6-6';

export class TranscriptView {
  readonly viewport: Viewport;
  #live?: Message;
  #inputs: unknown[] = [];

  constructor(private readonly host: WfTranscript) {
    this.viewport = new Viewport(host);
  }

  render(state: ChatState): TemplateResult {
    const { host, viewport } = this;
    const older = html`<button class="quiet older" @click=${() => viewport.loadOlder()}>
      ${host.strings(transcriptLabels).loadOlder}
    </button>`;
    const planned = viewport.rows(state);
    // A token leaves the other rows as they are. An update with the same reply is for something else, such as a click.
    const inputs = [planned, host.settings, state.capabilities, state.connection];
    const onlyGrew = state.live !== this.#live && inputs.every((input, index) => input === this.#inputs[index]);
    [this.#live, this.#inputs] = [state.live, inputs];
    const renderRow = ({ message, gap }: Row): unknown => {
      const isLive = message.id === state.live?.id;
      if (onlyGrew && !isLive) return noChange;
      return html`<div
        class="row ${message.role}"
        part="message ${message.role}-message"
        tabindex="-1"
        data-id=${message.id}
        .style=${`margin-block-start:${gap}px`}
      >
        ${renderMessage(host, isLive ? state.live! : message, state)}
      </div>`;
    };
    const rows = repeat(planned, ({ message }) => message.id, renderRow);
    return html`${state.hasOlder ? older : nothing}${rows}`;
  }

  /** Lets go of a conversation that is no longer shown. */
  forget(): void {
    [this.#live, this.#inputs] = [undefined, []];
    this.viewport.forget();
  }

  renderJump(): unknown {
    const { viewport } = this;
    const labels = this.host.strings(transcriptLabels);
    const jump = (): void => viewport.jump();
    if (viewport.missedApproval)
      return html`<button class="jump primary" @click=${jump}>${labels.approvalNeeded}</button>`;
    return viewport.following
      ? nothing
      : html`<button class="jump" aria-label=${labels.jumpToLatest} title=${labels.jumpToLatest} @click=${jump}>
          ${icon(ARROW_DOWN)}
        </button>`;
  }
}
