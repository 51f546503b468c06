import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import type { Diff, DiffLine, Message } from '../../core/model.js';
import { toolsOf } from '../../core/select.js';
import type { ChatState } from '../../core/state.js';
import { diffLabels } from '../../i18n/en/diff.js';
import { formatNumber } from '../../i18n/format.js';
import { base } from '../../theme/base.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { WfConsumer } from '../base/consumer.js';
import { define } from '../base/element.js';
import { escapeHidden } from '../data/hidden-characters.js';
import { diffStateOf, type DiffState } from './diff-state.js';
import { planBlocks, type Block, type Fold } from './plan.js';
import { renderRow } from './rows.js';
import { diffStyles } from './styles.js';

/** From this width, both sides fit beside each other. */
const WIDE = 640;
const ROWS_A_TASK = 40;
/** The browser may skip painting the blocks after these, while they are out of sight. */
const FIRST_BLOCKS = 8;
/** The widest line numbers that the styles have room for. */
const MOST_DIGITS = 5;

/** The blocks of one diff in one layout, and those of them that are drawn so far. */
interface Drawing {
  readonly lines: readonly DiffLine[];
  readonly split: boolean;
  readonly blocks: readonly Block[];
  readonly drawn: Set<Block>;
}

const lastDiffIn = (message: Message | undefined): Diff | undefined =>
  toolsOf(message?.parts).findLast((tool) => tool.diff)?.diff;

const latest = ({ messages, live }: ChatState): Diff | undefined =>
  lastDiffIn(live) ?? lastDiffIn(messages.findLast(lastDiffIn));

/**
 * A file's changes, unified or side by side. Inside a provider and without `diff`, it shows the latest.
 *
 * @cssprop --wf-diff-height - The height past which the lines scroll. Default: 420px.
 */
@define('wf-diff')
export class WfDiff extends WfConsumer {
  static override styles = [base, disclosure, diffStyles];

  /** The file's path and lines. */
  @property({ attribute: false }) diff?: Diff;
  /** The layout until the visitor picks one. By default the element's width decides. */
  @property() layout?: 'unified' | 'split';

  @state() private isWide?: boolean;

  #drawing?: Drawing;
  #nextTask?: ReturnType<typeof setTimeout>;
  #resizes?: ResizeObserver;

  override connectedCallback(): void {
    super.connectedCallback();
    // Changing size inside the callback would raise an error on the page.
    this.#resizes ??= new ResizeObserver(() => requestAnimationFrame(() => this.#measure()));
    this.#resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes?.disconnect();
  }

  protected override watch({ messages, live }: ChatState): unknown[] {
    // The live reply apart, so that a token costs no search through the history.
    return this.diff ? [] : [messages, lastDiffIn(live)];
  }

  protected override willUpdate(): void {
    if (!this.hasUpdated) this.#measure();
  }

  protected override render(): unknown {
    const diff = this.diff ?? (this.chat && latest(this.chat.getSnapshot()));
    if (!diff) return nothing;
    const { lines, truncated } = diff;
    const labels = this.strings(diffLabels);
    const path = escapeHidden(diff.path);
    const diffState = diffStateOf(lines);
    const split = this.#isSplit(diffState);
    const isUnchanged = !diffState.added && !diffState.removed;
    const note = truncated ? labels.diffTruncated : isUnchanged && labels.diffEmpty;

    const layoutButton = (label: string, isSplit: boolean): TemplateResult => {
      const choose = (): void => {
        diffState.split = isSplit;
        this.requestUpdate();
      };
      return html`<button class="quiet" aria-pressed=${split === isSplit} @click=${choose}>${label}</button>`;
    };

    return html`<div class="head">
        <bdi class="path" dir="ltr">${path}</bdi>
        ${truncated ? nothing : this.#renderCounts(diffState)}
        <span class="layouts">${layoutButton(labels.diffUnified, false)}${layoutButton(labels.diffSplit, true)}</span>
      </div>
      <div
        class="lines"
        data-digits=${Math.min(diffState.digits, MOST_DIGITS)}
        dir="ltr"
        role="group"
        aria-label=${labels.diffOf(path)}
        tabindex="0"
        ?hidden=${!lines.length}
      >
        ${this.#renderBlocks(this.#drawingOf(lines, split), diffState)}
      </div>
      ${note ? html`<div class="note muted">${note}</div>` : nothing}`;
  }

  #measure(): void {
    if (this.clientWidth) this.isWide = this.clientWidth >= WIDE;
  }

  #isSplit({ split, added, removed }: DiffState): boolean {
    if (split !== undefined) return split;
    if (this.layout) return this.layout === 'split';
    // With changes on one side only, half the width would be blank.
    return added > 0 && removed > 0 && !!this.isWide;
  }

  #renderCounts(counts: DiffState): TemplateResult {
    const added = formatNumber(counts.added, this.settings.locale);
    const removed = formatNumber(counts.removed, this.settings.locale);
    return html`<span class="counts" dir="ltr" role="img" aria-label=${this.strings(diffLabels).diffCounts(added, removed)}>
      <span class="added">+${added}</span> <span class="removed">−${removed}</span>
    </span>`;
  }

  #drawingOf(lines: readonly DiffLine[], split: boolean): Drawing {
    if (this.#drawing?.lines !== lines || this.#drawing.split !== split) {
      this.#drawing = { lines, split, blocks: planBlocks(lines, split), drawn: new Set() };
    }
    return this.#drawing;
  }

  /** Adds a few rows to those already drawn, and comes back for more in another task. */
  #renderBlocks({ blocks, drawn }: Drawing, diffState: DiffState): unknown[] {
    let room = ROWS_A_TASK;
    const content = blocks.map((block, index) => {
      const { rows, fold } = block;
      const isButton = !rows.length;
      const isFolded = fold && !diffState.unfolded.has(fold.at);
      if (isFolded && !isButton) {
        drawn.delete(block);
        return nothing;
      }
      if (!drawn.has(block)) {
        if (room <= 0) return nothing;
        // A short block may be one of long lines.
        if (!isButton) room -= Math.max(rows.length, ROWS_A_TASK / 3);
        drawn.add(block);
      }
      if (isButton) return guard([block, isFolded, this.settings], () => this.#renderFoldButton(fold!, diffState));
      return guard([block], () => html`<div class=${index > FIRST_BLOCKS ? 'later' : ''}>${rows.map(renderRow)}</div>`);
    });
    clearTimeout(this.#nextTask);
    if (room <= 0 && this.isConnected) this.#nextTask = setTimeout(() => this.requestUpdate());
    return content;
  }

  #renderFoldButton({ at, count }: Fold, { unfolded }: DiffState): TemplateResult {
    const toggle = (): void => {
      if (unfolded.has(at)) unfolded.delete(at);
      else unfolded.add(at);
      this.requestUpdate();
    };
    const label = this.strings(diffLabels).diffUnchanged(formatNumber(count, this.settings.locale));
    return html`<button class="fold quiet" aria-expanded=${unfolded.has(at)} @click=${toggle}>
      <span class="chevron">${icon(CHEVRON)}</span><bdi>${label}</bdi>
    </button>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wf-diff': WfDiff;
  }
}
