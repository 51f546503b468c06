import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Diff, DiffLine } from '../../core/model.js';
import { diffLabels } from '../../i18n/en/diff.js';
import { formatNumber } from '../../i18n/format.js';
import { disclosure } from '../../theme/disclosure.js';
import { CHEVRON, icon } from '../../theme/icon.js';
import { escapeHidden } from '../data/hidden-characters.js';
import type { WfDiff } from './diff.js';
import { planBlocks, type Block, type Fold } from './plan.js';
import { renderRow } from './rows.js';
import { diffStyles } from './styles.js';

export const styles = [disclosure, diffStyles];

const WIDE = 640;
const ROWS_A_TASK = 40;

/** The visitor's choices. They are kept beside the lines, so they outlive an element that scrolls away. */
interface Choices {
  split?: boolean;
  readonly unfolded: Set<number>;
}

/** What an element has drawn so far. */
interface Drawing {
  readonly lines: readonly DiffLine[];
  readonly split: boolean;
  readonly blocks: readonly Block[];
  readonly drawn: Set<Block>;
  timer?: ReturnType<typeof setTimeout>;
}

const allChoices = new WeakMap<readonly DiffLine[], Choices>();
const drawings = new WeakMap<WfDiff, Drawing>();
const widths = new WeakMap<WfDiff, boolean>();
const tallies = new WeakMap<readonly DiffLine[], { add: number; del: number; digits: number }>();

function kept<Key extends object, Value>(map: WeakMap<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}

const isWide = (host: WfDiff): boolean =>
  kept(widths, host, () => {
    new ResizeObserver(([entry]) => {
      const { width } = entry!.contentRect;
      if (!width || width >= WIDE === widths.get(host)) return;
      widths.set(host, width >= WIDE);
      // Changing size inside the callback would raise an error on the page.
      requestAnimationFrame(() => host.requestUpdate());
    }).observe(host);
    return host.clientWidth >= WIDE;
  });

const tally = (lines: readonly DiffLine[]): { add: number; del: number; digits: number } =>
  kept(tallies, lines, () => ({
    add: lines.filter(({ kind }) => kind === 'add').length,
    del: lines.filter(({ kind }) => kind === 'del').length,
    digits: `${lines.reduce((most, { oldLine = 0, newLine = 0 }) => Math.max(most, oldLine, newLine), 0)}`.length,
  }));

export function render(host: WfDiff, { path, lines, truncated }: Diff): TemplateResult {
  const labels = host.strings(diffLabels);
  const number = (value: number): string => formatNumber(value, host.settings.locale);
  const choices = kept(allChoices, lines, (): Choices => ({ unfolded: new Set() }));
  const { add, del, digits } = tally(lines);
  // With changes on one side only, half the width would be blank.
  const split = choices.split ?? (host.layout ? host.layout === 'split' : add > 0 && del > 0 && isWide(host));

  const layoutButton = (label: string, value: boolean): TemplateResult => {
    const choose = (): void => {
      choices.split = value;
      host.requestUpdate();
    };
    return html`<button class="quiet" aria-pressed=${split === value} @click=${choose}>${label}</button>`;
  };
  const foldButton = ({ at, count }: Fold): TemplateResult => {
    const toggle = (): void => {
      if (!choices.unfolded.delete(at)) choices.unfolded.add(at);
      host.requestUpdate();
    };
    return html`<button class="fold quiet" aria-expanded=${choices.unfolded.has(at)} @click=${toggle}>
      <span class="chevron">${icon(CHEVRON)}</span><bdi>${labels.diffUnchanged(number(count))}</bdi>
    </button>`;
  };
  const counts = html`<span class="counts" dir="ltr" role="img" aria-label=${labels.diffCounts(number(add), number(del))}>
    <span class="added">+${number(add)}</span> <span class="removed">−${number(del)}</span>
  </span>`;

  return html`<div class="head">
      <bdi class="path" dir="ltr">${escapeHidden(path)}</bdi>
      ${truncated ? nothing : counts}
      <span class="layouts">${layoutButton(labels.diffUnified, false)}${layoutButton(labels.diffSplit, true)}</span>
    </div>
    <div class="lines" data-digits=${Math.min(digits, 5)} dir="ltr" role="group" aria-label=${labels.diffOf(escapeHidden(path))} tabindex="0" ?hidden=${!lines.length}>
      ${renderBlocks(host, drawingOf(host, lines, split), choices, foldButton)}
    </div>
    ${truncated || !(add + del) ? html`<div class="note muted">${truncated ? labels.diffTruncated : labels.diffEmpty}</div>` : nothing}`;
}

function drawingOf(host: WfDiff, lines: readonly DiffLine[], split: boolean): Drawing {
  const drawing = drawings.get(host);
  if (drawing?.lines !== lines || drawing.split !== split) drawings.delete(host);
  return kept(drawings, host, () => ({ lines, split, blocks: planBlocks(lines, split), drawn: new Set<Block>() }));
}

/** Adds a few rows to those already drawn, and comes back for more in another task. */
function renderBlocks(host: WfDiff, drawing: Drawing, choices: Choices, foldButton: (fold: Fold) => unknown): unknown {
  const { blocks, drawn } = drawing;
  let room = ROWS_A_TASK;
  const content = blocks.map((block, index) => {
    const { rows, fold } = block;
    const isFolded = fold && !choices.unfolded.has(fold.at);
    if (rows.length && isFolded) return (drawn.delete(block), nothing);
    if (!drawn.has(block)) {
      if (room <= 0) return nothing;
      // A short block may be one of long lines.
      room -= rows.length && Math.max(rows.length, ROWS_A_TASK / 3);
      drawn.add(block);
    }
    if (!rows.length) return guard([block, isFolded, choices, host.settings], () => foldButton(fold!));
    return guard([block], () => html`<div class=${index > 8 ? 'later' : ''}>${rows.map(renderRow)}</div>`);
  });
  clearTimeout(drawing.timer);
  if (room <= 0) drawing.timer = setTimeout(() => host.isConnected && host.requestUpdate());
  return content;
}
