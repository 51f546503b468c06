import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatState } from '../../core/state.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import { icon } from '../../theme/icon.js';
import { renderMessage } from './message.js';
import { messageStyles } from './message-styles.js';
import type { WfTranscript } from './transcript.js';
import { Viewport } from './viewport.js';

export { announce } from './announce.js';

export const styles = [messageStyles];

const ARROW_DOWN = 'M12 5v14M6 13l6 6 6-6';

export class TranscriptView {
  readonly viewport: Viewport;

  constructor(private readonly host: WfTranscript) {
    this.viewport = new Viewport(host);
  }

  render(state: ChatState): TemplateResult {
    const { host, viewport } = this;
    const older = html`<button class="quiet older" @click=${() => viewport.loadOlder()}>
      ${host.strings(transcriptLabels).loadOlder}
    </button>`;
    const rows = repeat(
      viewport.rows(state),
      ({ message }) => message.id,
      ({ message, gap }) =>
        html`<div
          class="row ${message.role}"
          part="message ${message.role}-message"
          tabindex="-1"
          data-id=${message.id}
          .style=${`margin-block-start:${gap}px`}
        >
          ${renderMessage(host, message, state)}
        </div>`,
    );
    return html`${state.hasOlder ? older : nothing}${rows}`;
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
