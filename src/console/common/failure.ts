import { html, type TemplateResult } from 'lit';
import { messageOf } from '../../core/chat-error.js';
import { serverLacks } from '../../transports/channel/rest.js';
import type { I18n } from '../i18n/translate.js';

const MAX_MESSAGE_LENGTH = 600;

/** A failed request: a translated summary, and the error's own message below it. */
export function renderFailure({ labels }: I18n, error: unknown): TemplateResult {
  return html`<div>
    <b>${serverLacks(error) ? labels.unsupported : labels.requestFailed}</b>
    <div class="muted plain">${messageOf(error).slice(0, MAX_MESSAGE_LENGTH)}</div>
  </div>`;
}
