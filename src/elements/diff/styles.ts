import { css } from 'lit';

export const diffStyles = css`
  :host {
    background: var(--_background);
  }
  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 10px;
    padding: 5px 6px;
    padding-inline-start: 12px;
    background: var(--_surface);
  }
  .path,
  .counts,
  .lines {
    font: 0.83em / 1.65 var(--_mono);
  }
  .path {
    overflow-wrap: anywhere;
  }
  .added {
    color: var(--_success);
  }
  .removed {
    color: var(--_danger);
  }
  .layouts {
    display: flex;
    gap: 2px;
    margin-inline-start: auto;
  }
  .layouts button,
  .fold {
    min-block-size: 26px;
    padding: 2px 8px;
    font-size: calc(var(--wf-font-size, 15px) * 0.8);
    font-weight: 400;
  }
  [aria-pressed='true'] {
    border-color: var(--_border);
    background: var(--_background);
    color: var(--_text);
    font-weight: 600;
  }
  .lines {
    --_digits: 2ch;
    max-block-size: var(--wf-diff-height, 420px);
    overflow: auto;
    border-block-start: 1px solid var(--_border);
    outline-offset: -2px;
    tab-size: 4;
  }
  [data-digits='3'] {
    --_digits: 3ch;
  }
  [data-digits='4'] {
    --_digits: 4ch;
  }
  [data-digits='5'] {
    --_digits: 5ch;
  }
  .later {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 400px;
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
  .pair > :last-child {
    border-inline-start: 1px solid var(--_border);
  }
  .side {
    display: flex;
  }
  .add {
    --_tint: #22a84d;
  }
  .del {
    --_tint: #f34a46;
  }
  .add,
  .del {
    background: color-mix(in srgb, var(--_tint) 12%, var(--_background));
  }
  .none {
    background: var(--_surface);
  }
  .number,
  .sign {
    flex: none;
    -webkit-user-select: none;
    user-select: none;
  }
  .number {
    min-inline-size: calc(var(--_digits) + 8px);
    color: var(--_muted);
    text-align: end;
  }
  .sign {
    inline-size: 3ch;
    font-weight: 700;
    text-align: center;
  }
  .code {
    flex: 1;
    min-inline-size: 0;
    min-block-size: 1.65em;
    padding-inline-end: 8px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  ins,
  del {
    border-radius: 2px;
    background: color-mix(in srgb, var(--_tint) 30%, var(--_background));
    text-decoration-thickness: 1px;
    text-underline-offset: 3px;
  }
  mark {
    border: 1px solid;
    border-radius: 3px;
    background: none;
    color: var(--_warning);
  }
  .fold {
    display: flex;
    justify-content: start;
    inline-size: 100%;
    border: 0;
    border-radius: 0;
    outline-offset: -2px;
    background: var(--_surface);
    font-family: var(--wf-font, system-ui, sans-serif);
  }
  .note {
    padding: 6px 12px;
    border-block-start: 1px solid var(--_border);
  }
  @media (forced-colors: active) {
    [aria-pressed='true'] {
      border: 2px solid Highlight;
    }
  }
`;
