import { css } from 'lit';

export const reasoningStyles = css`
  button {
    display: flex;
    gap: 2px;
    min-block-size: 28px;
    margin-inline-start: -7px;
    padding: 2px 6px;
    font-weight: 400;
  }
  .activity {
    font-size: inherit;
  }
  .body {
    margin-block-start: 4px;
    padding-inline-start: 14px;
    border-inline-start: 2px solid var(--_border);
  }
  wf-markdown {
    color: var(--_muted);
    font-size: 0.933em;
  }
`;
