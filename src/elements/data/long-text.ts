import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { toolLabels } from '../../i18n/en/tools.js';
import { formatNumber } from '../../i18n/format.js';
import { base } from '../../theme/base.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { remembered } from '../base/memory.js';
import { ansiPainter, ansiStyles } from './ansi.js';
import { renderExactly } from './hidden-characters.js';
import { dataStyles } from './styles.js';

/** 20 lines, or fewer if they are long. */
const SCREENFUL = /^(?:[^\n]*\n){20}/;
/** Where a stretch of blank lines shows as a count, it takes no room. */
const EXACT_SCREENFUL = /^(?:[^\n]*\n\s*(?=\S)){20}/;
/** Half of a surrogate pair or of a colour's escape sequence, at the end. */
// eslint-disable-next-line no-control-regex
const CUT_SHORT = /([\ud800-\udbff]|\x1b\[?[\d;:]{0,40})$/;
const FIRST_CHARACTERS = 2000;
const BLOCK_CHARACTERS = 4000;
const BLOCKS_A_TASK = 4;

/**
 * Text that starts as a screenful. The rest is drawn a few blocks at a time, so that no length blocks the page.
 * @internal
 */
@define('wf-long-text')
export class WfLongText extends WfConsumer {
  static override styles = [
    base,
    dataStyles,
    ansiStyles,
    css`
      :host {
        font: inherit;
        color: inherit;
      }
      .later {
        content-visibility: auto;
        contain-intrinsic-block-size: auto 1200px;
      }
      .scrolls {
        max-block-size: 480px;
        overflow: auto;
      }
    `,
  ];

  @property({ attribute: false }) text = '';
  /** The key under which its open state is remembered. */
  @property({ attribute: false }) key = '';
  /** Spells out hidden characters. Otherwise it draws ANSI colours. */
  @property({ attribute: false }) exact = false;

  #blocks: { end: number; content: unknown }[] = [];
  #paint: (text: string) => unknown = renderExactly;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('text') && !changed.has('exact')) return;
    this.#blocks = [];
    this.#paint = this.exact ? renderExactly : ansiPainter();
    const start = this.text.slice(0, FIRST_CHARACTERS);
    this.#addBlock((this.exact ? EXACT_SCREENFUL : SCREENFUL).exec(start)?.[0].length ?? FIRST_CHARACTERS);
  }

  protected override render(): TemplateResult {
    const labels = this.strings(toolLabels);
    const open = remembered<boolean>(this, `${this.key} whole`);
    const rest = this.text.length - this.#blocks[0]!.end;
    if (open.value) this.#addMore();
    const blocks = open.value ? this.#blocks : this.#blocks.slice(0, 1);
    // An approval's text never scrolls in a box of its own, where its end could go unnoticed.
    const scrolls = open.value && !this.exact;
    const more = html`<div class="more">
      <button aria-expanded=${!!open.value} @click=${() => open.set(!open.value)}>
        ${open.value ? labels.showLess : labels.showMore}
      </button>
      ${open.value ? nothing : labels.hiddenCharacters(formatNumber(rest, this.settings.locale))}
    </div>`;
    return html`<div class=${scrolls ? 'scrolls' : ''} tabindex=${scrolls ? 0 : nothing}>
        ${blocks.map(({ content }, index) => html`<div class="text ${index > 1 ? 'later' : ''}">${content}</div>`)}
      </div>
      ${rest ? more : nothing}`;
  }

  #addMore(): void {
    const isWhole = (): boolean => this.#blocks.at(-1)!.end === this.text.length;
    for (let count = 0; count < BLOCKS_A_TASK && !isWhole(); count++) this.#addBlock(BLOCK_CHARACTERS);
    if (!isWhole() && this.isConnected) setTimeout(() => this.requestUpdate());
  }

  /** A block ends with a line where it can, and never inside a character or a colour. */
  #addBlock(length: number): void {
    const start = this.#blocks.at(-1)?.end ?? 0;
    let piece = this.text.slice(start, start + length);
    if (start + length < this.text.length) {
      const lineEnd = piece.lastIndexOf('\n') + 1;
      piece = lineEnd > length / 2 ? piece.slice(0, lineEnd) : piece.replace(CUT_SHORT, '');
    }
    this.#blocks.push({ end: start + piece.length, content: this.#paint(piece) });
  }
}
