import { css } from 'lit';

export const approvalStyles = css`
  p {
    margin: 0;
  }
  .card,
  .outcome {
    outline: none;
  }
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 14px;
    border: 1px solid color-mix(in srgb, var(--_accent) 55%, var(--_border));
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--_accent) 10%, transparent);
  }
  .title,
  .buttons {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .title svg {
    color: var(--_link);
    scale: 1.125;
  }
  .title b {
    flex: 1 1 120px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  [role='timer'] {
    font-variant-numeric: tabular-nums;
  }
  wf-json {
    padding: 8px 12px;
    border-radius: calc(var(--_radius) * 0.67);
    background: var(--_surface);
  }
  .card > .field {
    border-color: var(--_border);
  }
  .buttons button {
    min-block-size: 36px;
    padding-inline: 14px;
  }
  .problem {
    color: var(--_danger);
  }
  .form {
    display: grid;
    gap: 10px;
    min-inline-size: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  label {
    display: block;
    font-size: 0.867em;
    font-weight: 600;
  }
  textarea {
    display: block;
    field-sizing: content;
  }
  .json {
    font-family: var(--_mono);
  }
  [type='checkbox'] {
    inline-size: 24px;
    block-size: 24px;
    margin: 0;
  }
  .changed .field {
    border-color: var(--_link);
  }
  del {
    overflow-wrap: anywhere;
  }
  .outcome {
    color: var(--_muted);
    font-size: 0.867em;
  }
  .verdict {
    display: flex;
    align-items: start;
    gap: 8px;
    padding-inline: 13px;
  }
  .verdict > svg {
    block-size: 1.6em;
  }
  .unsent {
    margin-block-start: 8px;
    padding: 10px 13px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  .typed {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    margin-block-start: 4px;
  }
  .typed b {
    flex: 1;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .typed p {
    inline-size: 100%;
    padding: 6px 10px;
    border-radius: calc(var(--_radius) * 0.67);
    background: var(--_surface);
    color: var(--_text);
    font-size: 1.08em;
  }
  .change {
    font: 0.95em / 1.6 var(--_mono);
  }
  ins {
    color: var(--_text);
    text-decoration: none;
  }
`;
