import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ErrorPart, NoticePart, Part } from '../../core/model.js';
import { durationOf } from '../../core/select.js';
import { transcriptLabels } from '../../i18n/en/transcript.js';
import type { WfElement } from '../base/element.js';
import { MARKDOWN_PARTS } from '../transcript/exported-parts.js';

const LONGEST_CAUSE = 2000;

/** Draws a message's or a sub-agent's parts in order. `extra` adds to any: an approval, or an error's action. */
export function renderParts(host: WfElement, parts: readonly Part[], extra?: (part: Part) => unknown): TemplateResult {
  const renderPart = (part: Part): unknown => {
    switch (part.type) {
      case 'text':
        return html`<wf-markdown
          part="markdown"
          exportparts=${MARKDOWN_PARTS}
          .text=${part.text}
          .streaming=${!!part.streaming}
        ></wf-markdown>`;
      case 'reasoning':
        // Some carry only a provider's signature.
        if (!part.text && !part.streaming) return nothing;
        return html`<wf-reasoning
          part="reasoning"
          .key=${part.id}
          .text=${part.text}
          .streaming=${!!part.streaming}
          .duration=${durationOf(part)}
        ></wf-reasoning>`;
      case 'tool':
        return html`<wf-tool-card part="tool-card" .call=${part}></wf-tool-card>${extra?.(part)}`;
      case 'notice':
        return renderNotice(host, part);
      case 'error':
        return renderError(host, part, extra?.(part));
      default:
        return nothing;
    }
  };
  return html`${repeat(parts, ({ id }) => id, renderPart)}${renderChips(parts)}`;
}

/** Files and sources, gathered in one place. */
export function renderChips(parts: readonly Part[]): unknown {
  const shown = parts.filter((part) => part.type === 'attachment' || part.type === 'source');
  return shown.length ? html`<wf-chips .parts=${shown}></wf-chips>` : nothing;
}

function renderNotice(host: WfElement, { code, text, level }: NoticePart): TemplateResult {
  const words = code ? host.strings(transcriptLabels)[`${code}Notice`] : text;
  return html`<p class="notice muted plain" part="notice" data-level=${level ?? nothing}>${words}</p>`;
}

export function renderError(host: WfElement, { code, message }: ErrorPart, action: unknown): TemplateResult {
  return html`<div class="callout error" part="error">
    <div>
      <b>${host.strings(transcriptLabels)[`${code}Error`]}</b>
      ${message ? html`<div class="muted plain">${message.slice(0, LONGEST_CAUSE)}</div>` : nothing}
    </div>
    ${action}
  </div>`;
}
