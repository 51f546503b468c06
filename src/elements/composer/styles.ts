import { css } from 'lit';

export const styles = css`
  :host {
    position: relative;
  }
  .box {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 4px;
    padding: 7px;
    border: 1px solid color-mix(in srgb, var(--_text) 20%, var(--_background));
    border-radius: calc(var(--_radius) * 2);
    background: var(--_background);
    box-shadow: 0 2px 8px #0000000d;
  }
  .box:focus-within {
    border-color: var(--_muted);
    outline: 1px solid transparent;
  }
  .box > button {
    inline-size: 34px;
    block-size: 34px;
    border-radius: calc(var(--_radius) * 1.5);
  }
  .box > button svg {
    scale: 1.125;
  }
  .waiting {
    inline-size: 100%;
    margin: 0;
    padding: 6px 8px 2px;
  }
  .stop {
    border-color: var(--_border);
    color: inherit;
  }
  .stop svg {
    fill: currentColor;
  }
  /* A hidden twin of the text sets the height, so that nothing is measured. */
  .grow {
    position: relative;
    flex: 1 1 0;
    min-inline-size: 0;
    max-block-size: min(220px, 30dvh);
    overflow: hidden;
  }
  .grow::after,
  textarea {
    display: block;
    padding: 5px 2px;
    font: inherit;
    line-height: max(24px, 1.5em);
    white-space: pre-wrap;
  }
  .grow::after {
    content: attr(data-text) ' ';
    visibility: hidden;
  }
  textarea {
    position: absolute;
    inset: 0;
    inline-size: 100%;
    block-size: 100%;
    margin: 0;
    border: 0;
    background: none;
    color: inherit;
    resize: none;
  }
  textarea:focus-visible {
    outline: none;
  }
  ::placeholder {
    color: var(--_muted);
  }
  /* Below 16px, a phone zooms in on focus. */
  @media (pointer: coarse), (max-width: 480px) {
    .grow {
      font-size: max(16px, 1em);
    }
  }
`;
