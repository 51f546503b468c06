import { css } from 'lit';

export const panelStyles = css`
  :host {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-block-size: 0;
    font-size: calc(var(--wf-font-size, 15px) * 0.933);
    line-height: 1.5;
  }
  p {
    margin: 0;
  }
  .muted {
    font-size: 0.93em;
  }
  code {
    font: 0.93em var(--_mono);
    overflow-wrap: anywhere;
  }
  .body {
    position: relative;
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 14px;
    padding: var(--_space) 18px;
    overflow: hidden auto;
    overscroll-behavior: contain;
    outline-offset: -2px;
  }
  .outcome {
    flex: none;
    max-block-size: 40%;
    overflow: auto;
  }
  .outcome > * {
    margin: 12px 18px 0;
  }
  .callout {
    display: grid;
    justify-items: start;
    gap: 10px;
    padding: 10px 14px;
    border: 1px solid color-mix(in srgb, var(--_tone, var(--_text)) 22%, var(--_background));
    border-radius: calc(var(--_radius) * 0.83);
    background: color-mix(in srgb, var(--_tone, var(--_text)) 5%, var(--_background));
  }
  .placeholder {
    padding-block: 12px;
    text-align: center;
  }
  section > h3,
  legend {
    margin-block-end: 8px;
    color: var(--_muted);
    font-size: 0.93em;
    font-weight: 600;
  }
  .card {
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.83);
  }
  .card > * {
    padding: 10px 14px;
  }
  .card > * + * {
    border-block-start: 1px solid var(--_border);
  }
  .line {
    display: flex;
    align-items: center;
    gap: 12px;
  }
  .line > button,
  .badge {
    flex: none;
  }
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
  }
  .badge {
    display: inline-flex;
    align-items: center;
    gap: 6px;
  }
  .tone-accent {
    --_tone: var(--_accent);
  }
  .schema-toggle {
    justify-self: start;
    gap: 2px;
    min-block-size: 26px;
    margin-inline-start: -6px;
    padding: 0 6px 0 2px;
    font-size: 0.93em;
    font-weight: 400;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
  }
  dialog {
    inline-size: min(420px, 100% - 32px);
    padding: 20px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.25);
    background: var(--_background);
    box-shadow: 0 16px 48px #0003;
    color: inherit;
  }
  dialog::backdrop {
    background: #0006;
  }
  dialog h3 {
    font-size: 1.15em;
  }
  dialog p {
    margin-block: 8px 20px;
  }
  button.danger {
    border-color: transparent;
    background: var(--_danger);
    color: var(--_background);
  }
`;
