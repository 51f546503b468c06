import { css } from 'lit';

export const commandStyles = css`
  .popup {
    position: absolute;
    z-index: 2;
    inset-block-end: 100%;
    inset-inline: 0;
    max-block-size: min(280px, 45dvh);
    margin: 0 0 6px;
    padding: 6px;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: 0 8px 24px #0000001f;
  }
  [role='option'] {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 10px;
    padding: 6px 10px;
    border-radius: calc(var(--_radius) * 0.67);
    cursor: pointer;
  }
  [role='option']:hover,
  [aria-selected='true'] {
    background: var(--_surface);
  }
  [aria-selected='true'] {
    outline: 1px solid var(--_link);
    outline-offset: -1px;
  }
  bdi {
    font-weight: 500;
  }
  .help {
    display: flex;
    align-items: start;
  }
  dl {
    display: grid;
    flex: 1;
    grid-template-columns: auto 1fr;
    align-items: baseline;
    gap: 4px 16px;
    margin: 6px 10px;
  }
  dd {
    margin: 0;
  }
  .failure {
    padding: 8px 14px;
    color: var(--_danger);
  }
`;
