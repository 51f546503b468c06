import { diffWordsWithSpace } from 'diff';
import { html, type TemplateResult } from 'lit';
import type { DiffLine } from '../../core/model.js';
import { renderExactly } from '../data/hidden-characters.js';
import '../data/long-text.js';
import { isChanged, type Pair, type Row } from './plan.js';

/** Past these, comparing words costs too much and tells too little. */
const LONGEST_COMPARED = 1000;
const MOST_EDITS = 40;
const LEAST_ALIKE = 0.3;

const LONGEST_DRAWN = 2000;

const SIGNS = { add: '+', del: '−', context: '' };

function renderWords({ before, after }: Pair, line: DiffLine): unknown {
  const { text } = line;
  if (text.length > LONGEST_DRAWN) return html`<wf-long-text .text=${text} .exact=${true}></wf-long-text>`;
  if (!before || !after || before === after) return renderExactly(text);
  const longest = Math.max(before.text.length, after.text.length);
  if (longest > LONGEST_COMPARED) return renderExactly(text);

  const changes = diffWordsWithSpace(before.text, after.text, { maxEditLength: MOST_EDITS }) ?? [];
  const kept = changes.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.length), 0);
  if (kept < longest * LEAST_ALIKE) return renderExactly(text);
  return changes.map(({ added, removed, value }) => {
    const isOfOtherSide = line === before ? added : removed;
    if (isOfOtherSide) return '';
    if (added) return html`<ins>${renderExactly(value)}</ins>`;
    return removed ? html`<del>${renderExactly(value)}</del>` : renderExactly(value);
  });
}

function renderSide(pair: Pair, line: DiffLine | undefined, numbers: (number | undefined)[]): TemplateResult {
  if (!line) return html`<div class="side none"></div>`;
  return html`<div class="side ${isChanged(line) ? line.kind : ''}">${numbers.map(
    (number) => html`<span class="number">${number}</span>`,
  )}<span class="sign">${SIGNS[line.kind]}</span><span class="code">${renderWords(pair, line)}</span></div>`;
}

export function renderRow(row: Row): TemplateResult {
  const { before, after, only } = row;
  if (only) return renderSide(row, row[only], [row[only]!.oldLine, row[only]!.newLine]);
  return html`<div class="pair">${renderSide(row, before, [before?.oldLine])}${renderSide(row, after, [after?.newLine])}</div>`;
}
