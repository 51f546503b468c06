import { css } from 'lit';

/** A thin bar, in the accent unless an ancestor sets `--_tone`. */
export const progressBar = css`
  progress {
    display: block;
    inline-size: 100%;
    block-size: 4px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    background: var(--_border);
    appearance: none;
  }
  ::-webkit-progress-bar {
    background: none;
  }
  ::-webkit-progress-value {
    background: var(--_tone, var(--_accent));
    transition: inline-size 0.2s;
  }
  :not(:indeterminate)::-moz-progress-bar {
    background: var(--_tone, var(--_accent));
  }
  @media (forced-colors: active) {
    progress {
      appearance: auto;
      block-size: 8px;
    }
  }
`;
