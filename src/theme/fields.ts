import { css } from 'lit';

/** Text boxes and selects. At 16px or more, a phone does not zoom when one takes focus. */
export const fields = css`
  .field {
    inline-size: 100%;
    padding: 6px 10px;
    border: 1px solid color-mix(in srgb, var(--_text) 48%, var(--_background));
    border-radius: calc(var(--_radius) * 0.67);
    background: var(--_background);
    color: var(--_text);
    font: inherit;
    outline-offset: -1px;
    resize: vertical;
  }
  .field::placeholder {
    color: var(--_muted);
  }
  input[type='checkbox'] {
    accent-color: var(--_accent);
  }
  @media (pointer: coarse) {
    .field {
      font-size: max(16px, 1em);
    }
  }
`;
