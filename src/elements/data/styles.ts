import { css } from 'lit';

export const dataStyles = css`
  .text {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
  mark {
    padding-inline: 3px;
    border: 1px solid;
    border-radius: 4px;
    background: none;
    color: var(--_warning);
    font-family: var(--_mono);
    unicode-bidi: isolate;
    white-space: nowrap;
  }
  .more {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 10px;
    margin-block: 6px 2px;
    color: var(--_muted);
    font-family: var(--wf-font, system-ui, sans-serif);
  }
  .more button {
    min-block-size: 28px;
    color: var(--_text);
  }
`;
