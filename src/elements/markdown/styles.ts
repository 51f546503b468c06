import { css } from 'lit';

/** Blocks have a margin before them only, so that spacing is the same inside and between groups. */
const prose = css`
  p,
  ul,
  ol,
  blockquote,
  details,
  div:not(.group) {
    margin: 0.75em 0 0;
  }
  :is(h1, h2, h3, h4, h5, h6) {
    margin: 1.3em 0 0;
    font-size: 1em;
    font-weight: 650;
    line-height: 1.3;
  }
  h1 {
    font-size: 1.4em;
  }
  h2 {
    font-size: 1.22em;
  }
  h3 {
    font-size: 1.08em;
  }
  div.markdown,
  :is(.markdown, blockquote) > :first-child,
  li > p:first-child,
  input + p,
  div.bar {
    margin-top: 0;
  }
  /* Containment lets the browser pass over what is finished. */
  .group,
  .run,
  .lines {
    display: block;
    contain: layout;
  }
  /* Finished groups that are far from the view are not even painted. */
  div.group {
    contain-intrinsic-block-size: auto 1500px;
  }
  div.group:not(:last-child) {
    content-visibility: auto;
  }
  strong,
  th {
    font-weight: 650;
  }
  /* Indents shrink as the room does, so that deep nesting stays readable. */
  ul,
  ol {
    padding-inline-start: min(1.6em, 12%);
  }
  ol[data-wide] {
    padding-inline-start: 2.8em;
  }
  li {
    contain: layout;
    margin-top: 0.25em;
  }
  li > :is(ul, ol) {
    margin: 0;
  }
  li:has(> p) {
    margin-top: 0.6em;
  }
  @supports not selector(:has(p)) {
    li > p:first-child {
      margin-top: 0.35em;
    }
  }
  .task {
    list-style: none;
  }
  input {
    position: absolute;
    width: 1em;
    height: 1em;
    margin: 0.3em 0 0;
    margin-inline-start: -1.5em;
    border: 1px solid;
    border-radius: 4px;
    color: var(--_muted);
    font: inherit;
    line-height: 0.9;
    appearance: none;
  }
  :checked::before {
    content: '✓';
    color: var(--_text);
  }
  mark {
    background: light-dark(#fde68a, #713f12);
    color: inherit;
  }
  @supports not (color: light-dark(#000, #fff)) {
    mark {
      background: color-mix(in srgb, #f59e0b 30%, transparent);
    }
  }
  blockquote {
    padding-inline-start: min(0.9em, 4%);
    border-inline-start: 3px solid var(--_border);
    color: var(--_muted);
  }
  hr {
    margin: 1.3em 0;
    border: 0;
    border-top: 1px solid var(--_border);
  }
  a {
    text-underline-offset: 0.15em;
  }
  summary {
    cursor: pointer;
    font-weight: 500;
  }
  sub,
  sup {
    line-height: 0;
  }
  code,
  kbd {
    padding: 0.1em 0.35em;
    border-radius: 5px;
    background: color-mix(in srgb, var(--_text) 8%, transparent);
    font: 0.87em var(--_mono);
  }
`;

const code = css`
  .code,
  .table {
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.75);
  }
  .code {
    background: var(--wf-code-background, var(--_surface));
  }
  .bar {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 2px;
    padding-inline-start: 12px;
    color: var(--_muted);
    font-size: 0.8em;
    overflow-wrap: anywhere;
    -webkit-user-select: none;
    user-select: none;
  }
  .bar button {
    flex: none;
    min-block-size: 28px;
    padding: 0 8px;
    font-size: 1em;
  }
  pre,
  .table {
    overflow-x: auto;
  }
  pre {
    margin: 0;
    padding: 0 12px 12px;
    font: inherit;
    tab-size: 4;
  }
  /* Contained lines cannot overflow it, so it is as wide as they are. */
  pre code {
    display: block;
    width: max-content;
    padding: 0;
    background: none;
    line-height: 1.55;
  }
`;

/** The classes are the tokenizer's names for the kinds of token. */
const syntax = css`
  pre {
    --_keyword: light-dark(#a21caf, #e9a1f5);
    --_string: light-dark(#166534, #8fdca4);
    --_constant: light-dark(#9a3412, #fdba74);
    --_function: light-dark(#1d4ed8, #93c5fd);
    --_type: light-dark(#0e6377, #67e0ef);
  }
  /* A mix with the text's colour is dark on a light page, and light on a dark one. */
  @supports not (color: light-dark(#000, #fff)) {
    pre {
      --_keyword: color-mix(in srgb, #d946ef 60%, var(--_text));
      --_string: color-mix(in srgb, #16a34a 60%, var(--_text));
      --_constant: color-mix(in srgb, #f97316 60%, var(--_text));
      --_function: color-mix(in srgb, #3b82f6 60%, var(--_text));
      --_type: color-mix(in srgb, #06b6d4 60%, var(--_text));
    }
  }
  .kwd,
  .section {
    color: var(--wf-syntax-keyword, var(--_keyword));
  }
  .str,
  .esc {
    color: var(--wf-syntax-string, var(--_string));
  }
  .num,
  .bool,
  .var {
    color: var(--wf-syntax-constant, var(--_constant));
  }
  .func {
    color: var(--wf-syntax-function, var(--_function));
  }
  .class,
  .type {
    color: var(--wf-syntax-type, var(--_type));
  }
  .cmnt {
    color: var(--wf-syntax-comment, var(--_muted));
  }
  .insert {
    color: var(--_success);
  }
  .deleted,
  .err {
    color: var(--_danger);
  }
`;

const tables = css`
  table {
    min-inline-size: 100%;
    border-spacing: 0;
    font-size: 0.93em;
  }
  th,
  td {
    padding: 6px 12px;
    vertical-align: top;
  }
  th {
    background: var(--_surface);
  }
  th:not([align]) {
    text-align: start;
  }
  td {
    border-top: 1px solid var(--_border);
  }
  /* Only a long table has a style of its own, which holds the widths of its columns. */
  table[style] {
    display: block;
    min-inline-size: max(100%, var(--_least));
    overflow-wrap: anywhere;
  }
  table[style] > * {
    display: block;
    contain: layout;
  }
  table[style] tr {
    display: grid;
    contain: layout;
    grid-template-columns: var(--_columns);
  }
`;

const images = css`
  img {
    max-inline-size: 100%;
    border-radius: calc(var(--_radius) * 0.67);
    vertical-align: middle;
  }
  button.image {
    flex-wrap: wrap;
    justify-content: start;
    gap: 0 8px;
    max-inline-size: 100%;
    border-style: dashed;
    text-align: start;
    overflow-wrap: anywhere;
  }
  bdi:empty {
    display: none;
  }
`;

/** With what Temml's markup needs where browsers' MathML falls short. No font is fetched. */
const formulas = css`
  .math {
    position: relative;
  }
  .math.display {
    display: block;
    padding-block: 0.3em;
    overflow: auto hidden;
  }
  math {
    font-family: var(--wf-font-math, 'Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'Noto Sans Math', math);
    font-size: 1.08em;
    overflow-wrap: normal;
  }
  .tml-left {
    text-align: left;
    text-align: -webkit-left;
  }
  .tml-right {
    text-align: right;
    text-align: -webkit-right;
  }
  .tml-jot mtd {
    padding-block: 0.7ex;
  }
  .tml-fbox {
    padding: 3pt;
    border: 1px solid;
  }
  @supports not (-moz-appearance: none) {
    .tml-overline {
      padding-top: 0.1em;
      border-top: 0.065em solid;
    }
    .tml-underline {
      padding-bottom: 0.1em;
      border-bottom: 0.065em solid;
    }
    menclose:has(> .tml-cancel) {
      background: linear-gradient(to top left, #0000 47%, currentColor 0 53%, #0000 0);
    }
  }
`;

const footnotes = css`
  .footnotes {
    border-top: 1px solid var(--_border);
    color: var(--_muted);
    font-size: 0.87em;
  }
  .footnotes p:last-of-type {
    display: inline;
  }
  .note-link {
    padding-inline: 0.15em;
    font-weight: 650;
    text-decoration: none;
  }
  li > .note-link {
    margin-inline-start: 0.3em;
  }
`;

export const styles = [prose, code, syntax, tables, images, formulas, footnotes];
