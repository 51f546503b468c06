import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { toolLabels } from '../../i18n/en/tools.js';
import { formatNumber } from '../../i18n/format.js';
import { base } from '../../theme/base.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { remembered } from '../base/memory.js';
import { renderExactly } from './hidden-characters.js';
import './long-text.js';
import { entriesOf, parseJson, sourceOf, type JsonNode } from './parse-json.js';
import { dataStyles } from './styles.js';

const MAX_DEPTH = 64;
const LONGEST_INLINE = 200;
const FIRST_ITEMS = 50;
const MORE_ITEMS = 100;
/** A branch no longer than this, in characters, starts open. */
const SMALL_BRANCH = 300;
/** In arguments, so does any that begins within this many. */
const OPEN_ARGUMENTS = 10_000;

/**
 * JSON as a tree that draws a branch only when it is open. Values come from the text, so no number is rounded.
 * Anything that is not JSON shows as text.
 * @internal
 */
@define('wf-json')
export class WfJson extends WfConsumer {
  static override styles = [
    base,
    dataStyles,
    disclosure,
    css`
      :host {
        direction: ltr;
        font: 0.85em / 1.65 var(--_mono);
      }
      ul {
        margin: 0;
        padding: 0;
        list-style: none;
      }
      /* Past a few levels the indent stops, or a phone would have no room left for the value. */
      li > ul {
        margin-inline-start: min(7px, 100% - 160px);
        padding-inline-start: min(10px, 100% - 160px);
        border-inline-start: 1px solid var(--_border);
      }
      .key {
        color: var(--_muted);
      }
      .literal {
        color: var(--_link);
      }
      .branch {
        gap: 0;
        min-block-size: 24px;
        padding: 0;
        border: 0;
        font: inherit;
        text-align: start;
      }
      li > wf-long-text {
        margin-block: 2px 4px;
        padding-inline-start: 10px;
        border-inline-start: 2px solid var(--_border);
      }
    `,
  ];

  @property({ attribute: false }) text = '';
  /** The key under which its open state is remembered. */
  @property({ attribute: false }) key = '';
  /** For arguments: branches start open, and hidden characters are spelled out even in long text. */
  @property({ attribute: false }) exact = false;

  #tree?: JsonNode;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('text')) this.#tree = /^\s*[[{]/.test(this.text) ? parseJson(this.text) : undefined;
  }

  protected override render(): TemplateResult {
    return this.#tree?.children?.length ? this.#renderEntries(this.#tree, 1) : this.#renderText(this.text, -1);
  }

  #renderEntries(node: JsonNode, depth: number): TemplateResult {
    const labels = this.strings(toolLabels);
    const shown = remembered<number>(this, `${this.key} ${node.offset} items`);
    const count = shown.value ?? FIRST_ITEMS;
    const entries = entriesOf(node);
    const more = (): TemplateResult =>
      html`<li class="more">
        <button aria-expanded="false" @click=${() => shown.set(count + MORE_ITEMS)}>${labels.showMore}</button>
        ${labels.hiddenItems(formatNumber(entries.length - count, this.settings.locale))}
      </li>`;
    return html`<ul>
      ${entries.slice(0, count).map(([key, value]) => html`<li>${this.#renderEntry(key, value, depth)}</li>`)}
      ${entries.length > count ? more() : nothing}
    </ul>`;
  }

  #renderEntry(key: string, node: JsonNode, depth: number): TemplateResult {
    const name = html`<bdi class="key text" dir="ltr">${renderExactly(key)}:</bdi>`;
    const size = node.children?.length;
    if (size && depth < MAX_DEPTH) {
      const choice = remembered<boolean>(this, `${this.key} ${node.offset} open`);
      const startsOpen = node.length <= SMALL_BRANCH || (this.exact && node.offset < OPEN_ARGUMENTS);
      const open = choice.value ?? startsOpen;
      return html`<button class="quiet branch" aria-expanded=${open} @click=${() => choice.set(!open)}>
          <span class="chevron">${icon(CHEVRON)}</span>
          <span>${name} ${node.type === 'array' ? `[${size}]` : `{${size}}`}</span>
        </button>
        ${open ? this.#renderEntries(node, depth + 1) : nothing}`;
    }
    const isString = node.type === 'string';
    const text: string = isString ? node.value : sourceOf(this.text, node);
    const hasColours = !this.exact && text.includes('\x1b');
    const needsOwnLines = text.length > LONGEST_INLINE || text.includes('\n') || hasColours;
    if (needsOwnLines) return html`${name}${this.#renderText(text, node.offset)}`;
    const value = isString ? ['"', renderExactly(text), '"'] : renderExactly(text);
    return html`${name} <bdi class="text ${isString ? '' : 'literal'}" dir="ltr">${value}</bdi>`;
  }

  #renderText(text: string, offset: number): TemplateResult {
    return html`<wf-long-text .text=${text} .key=${`${this.key} ${offset}`} .exact=${this.exact}></wf-long-text>`;
  }
}
