import { css, html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { AttachmentPart, SourcePart } from '../../core/model.js';
import { attachmentLabels } from '../../i18n/en/attachments.js';
import { base } from '../../theme/base.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { chipStyles, renderAttachment, renderChip } from './chip.js';

/**
 * A message's files and sources.
 * @internal
 */
@define('wf-chips')
export class WfChips extends WfConsumer {
  static override styles = [
    base,
    chipStyles,
    css`
      ul + ol.chips {
        margin-block-start: 10px;
      }
    `,
  ];

  @property({ attribute: false }) parts: readonly (AttachmentPart | SourcePart)[] = [];

  protected override render(): TemplateResult {
    const labels = this.strings(attachmentLabels);
    const files = this.parts
      .filter((part) => part.type === 'attachment')
      .map((file) => html`<li>${renderAttachment(file, labels.image)}</li>`);
    const sources = this.parts
      .filter((part) => part.type === 'source')
      .map(
        ({ title, url }, index) =>
          html`<li>${renderChip(html`<span class="muted">${index + 1}</span>`, title, url)}</li>`,
      );
    return html`${files.length ? html`<ul class="chips">${files}</ul>` : nothing}
      ${sources.length ? html`<ol class="chips" aria-label=${labels.sources}>${sources}</ol>` : nothing}`;
  }
}
