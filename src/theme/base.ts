import { css } from 'lit';
import { tokens } from './tokens.js';

const reset = css`
  /* Whatever the page would pass down is set here, in units that ignore its root size. */
  :host {
    display: block;
    box-sizing: border-box;
    min-inline-size: 0;
    font: var(--wf-font-size, 15px) / var(--wf-line-height, 1.6) var(--wf-font, system-ui, sans-serif);
    color: var(--_text);
    text-align: start;
    text-transform: none;
    text-indent: 0;
    text-shadow: none;
    letter-spacing: normal;
    word-spacing: normal;
    word-break: normal;
    white-space: normal;
    overflow-wrap: break-word;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  * {
    box-sizing: border-box;
    scrollbar-width: thin;
  }
  :focus-visible {
    outline: 2px solid var(--_link);
    outline-offset: 2px;
  }
  a {
    color: var(--_link);
  }
  .plain {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }
  .muted {
    color: var(--_muted);
    font-size: 0.867em;
  }
  .unseen {
    position: absolute;
    inline-size: 1px;
    block-size: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @media (prefers-reduced-motion) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;

/** A button is outlined unless it is `.primary`, `.quiet` or an `.icon`. */
const controls = css`
  svg {
    flex: none;
    inline-size: 16px;
    block-size: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-block-size: 32px;
    padding: 4px 12px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.67);
    background: var(--_background);
    color: inherit;
    font: inherit;
    font-size: calc(var(--wf-font-size, 15px) * 0.9);
    font-weight: 500;
    line-height: 1.3;
    cursor: pointer;
  }
  .quiet,
  .icon {
    border-color: transparent;
    background: none;
    color: var(--_muted);
  }
  .icon {
    flex: none;
    inline-size: 32px;
    padding: 0;
  }
  button:hover {
    background: color-mix(in srgb, var(--_text) 7%, var(--_background));
  }
  button.primary {
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .primary:hover {
    opacity: 0.92;
  }
  button:disabled {
    opacity: 0.45;
    cursor: default;
  }
`;

/** What every element starts from. */
export const base = [tokens, reset, controls];
