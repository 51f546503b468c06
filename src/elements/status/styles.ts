import { css } from 'lit';

export const statusStyles = css`
  .line {
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    padding: 4px 14px;
    font-size: 0.8em;
  }
  button {
    min-block-size: 24px;
    margin-block: -3px;
    padding: 0 6px;
    font-size: inherit;
  }
  .state {
    display: flex;
    align-items: center;
    gap: 6px;
    margin-inline-end: auto;
  }
  .state::before {
    content: '';
    border: 3.5px solid var(--_warning);
    border-radius: 50%;
  }
  .open::before {
    border-color: var(--_success);
  }
  .reconnecting {
    color: var(--_warning);
  }
`;
