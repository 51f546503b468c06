import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Part } from '../../core/model.js';
import { base } from '../../theme/base.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { renderParts } from './render-parts.js';
import { partStyles } from './styles.js';

/**
 * What a sub-agent said and did inside a call.
 * @internal
 */
@define('wf-sub-agent')
export class WfSubAgent extends WfConsumer {
  static override styles = [base, partStyles];

  @property({ attribute: false }) parts: readonly Part[] = [];

  protected override render(): TemplateResult {
    return html`<div class="row">${renderParts(this, this.parts)}</div>`;
  }
}
